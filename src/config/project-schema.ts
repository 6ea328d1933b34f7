import { listOfNames, objectOf, type Schema } from './schema.ts'
import { FORMAT_VERSION, guardFields } from './table.ts'

/** `.gitkeel.json` */
export const projectSchema: Schema = {
  description: "A project's conventions for dsh-gitkeel, kept as .gitkeel.json at the top of its repository.",
  ...objectOf({
    $schema: { type: 'string' },
    version: { description: 'The version of this format. The default is 1.', enum: [FORMAT_VERSION] },
    commit: {
      description: "The style of commit subjects. Without it, commitlint's configuration is read.",
      ...objectOf({
        types: {
          description: 'The types that a subject may have. The default is any lower-case word.',
          ...listOfNames,
        },
        scopes: { description: 'The scopes that a subject may have. The default is any.', ...listOfNames },
        requireScope: { description: 'Every subject must have a scope.', type: 'boolean' },
        maxHeaderLength: { description: 'The most characters in the first line.', type: 'integer', minimum: 1 },
      }),
    },
    pr: {
      description: 'The style of pull requests.',
      ...objectOf({ requiredSections: { description: 'Headings that the body must have.', ...listOfNames } }),
    },
    protectedBranches: {
      description:
        'Branches that may be neither forced nor deleted, and are pushed to only with approval. "*" stands for any text.',
      ...guardFields.protectedBranches,
    },
    rules: {
      description: "A level for each rule. One that is milder than the user's has no effect.",
      ...guardFields.rules,
    },
    customRules: guardFields.customRules,
    secrets: objectOf({
      allowPaths: { description: 'Files in which the rule "secret" finds nothing, as in .gitignore.', ...listOfNames },
    }),
  }),
}

/** Keys that mean something else in JSON Schema or nothing at all. A project's file has no defaults of its own. */
const OUR_KEYS = new Set(['label', 'help', 'format', 'default', 'hidden'])

/** The text of `gitkeel.schema.json`, which the build writes. */
export function publishedSchema(): string {
  const whole = { $schema: 'http://json-schema.org/draft-07/schema#', title: '.gitkeel.json', ...projectSchema }
  const standard = (key: string, value: Schema) =>
    OUR_KEYS.has(key) ? undefined : value?.help ? { description: value.help.en, ...value } : value
  return `${JSON.stringify(whole, standard, 2)}\n`
}
