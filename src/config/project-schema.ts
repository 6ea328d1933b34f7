import { FORMAT_VERSION, levelsShape } from './check-settings.ts'
import { listOfNames, type Shape } from './shape.ts'

/** `.gitkeel.json`. The package publishes this as `gitkeel.schema.json`. */
export const projectShape: Shape = {
  description: "A project's conventions for dsh-gitkeel, kept as .gitkeel.json at the top of its repository.",
  type: 'object',
  properties: {
    $schema: { type: 'string' },
    version: { description: 'The version of this format. The default is 1.', enum: [FORMAT_VERSION] },
    commit: {
      description: "The style of commit subjects. Without it, commitlint's configuration is read.",
      type: 'object',
      properties: {
        types: {
          description: 'The types that a subject may have. The default is any lower-case word.',
          ...listOfNames,
        },
        scopes: { description: 'The scopes that a subject may have. The default is any.', ...listOfNames },
        requireScope: { description: 'Every subject must have a scope.', type: 'boolean' },
        maxHeaderLength: { description: 'The most characters in the first line.', type: 'integer', minimum: 1 },
      },
      additionalProperties: false,
    },
    pr: {
      description: 'The style of pull requests.',
      type: 'object',
      properties: { requiredSections: { description: 'Headings that the body must have.', ...listOfNames } },
      additionalProperties: false,
    },
    protectedBranches: {
      description: 'Branches that may be neither forced nor deleted. "*" stands for any text.',
      ...listOfNames,
    },
    rules: { description: "A level for each rule. One that is milder than the user's has no effect.", ...levelsShape },
  },
  additionalProperties: false,
}
