import type { CommitStyle } from '../guard/conventions.ts'
import { COMMON_TYPES } from '../guard/subject.ts'
import { isRecord, listOfNames, type Schema } from './schema.ts'
import { type Problem, validate } from './validate.ts'

/** Shared configurations are JavaScript, which is never run, so the two common ones are known by name. */
const PRESETS: readonly (readonly [RegExp, CommitStyle])[] = [
  [/^(@commitlint\/config-)?conventional$/, { types: COMMON_TYPES, maxHeaderLength: 100 }],
  [/^(@commitlint\/config-)?angular$/, { types: COMMON_TYPES.filter((type) => type !== 'chore'), maxHeaderLength: 72 }],
]

/** These only list the scopes. Any other shared configuration may ask for any form. */
const SCOPE_PRESET = /-scopes$/
const CONVENTIONAL_PARSER = /^conventional-changelog-(conventionalcommits|angular)$/

/** commitlint's rules that have a counterpart here, and the condition under which each means the same. */
const RULES: readonly { name: string; field: keyof CommitStyle; when: string; schema?: Schema }[] = [
  { name: 'type-enum', field: 'types', when: 'always', schema: listOfNames },
  { name: 'scope-enum', field: 'scopes', when: 'always', schema: listOfNames },
  { name: 'scope-empty', field: 'requireScope', when: 'never' },
  { name: 'header-max-length', field: 'maxHeaderLength', when: 'always', schema: { type: 'integer', minimum: 1 } },
]

const ERROR = 2

/** The style that a commitlint configuration enforces. A rule that only warns there does not deny here. */
export function styleFromCommitlint(config: unknown, problems: Problem[]): CommitStyle {
  const anyObject: Schema = { type: 'object', properties: {} }
  validate(config, { ...anyObject, properties: { rules: anyObject } }, problems)
  if (!isRecord(config)) return {}

  const presets = [config.extends]
    .flat()
    .flatMap((name) => PRESETS.find(([names]) => names.test(String(name)))?.[1] ?? [])
  const style: Record<string, unknown> = Object.assign({ byCommitlint: true }, ...presets, departuresOf(config))
  for (const { name, field, when, schema } of RULES) {
    const rule = isRecord(config.rules) ? config.rules[name] : undefined
    if (rule === undefined) continue
    if (!Array.isArray(rule) || ![0, 1, ERROR].includes(rule[0])) {
      const form = '[0|1|2, "always"|"never", value]'
      const message = { en: `"rules.${name}" must be ${form}`, zh: `“rules.${name}”必须是 ${form}` }
      problems.push({ kind: 'invalid', path: ['rules', name], message })
      continue
    }
    const [severity, condition = 'always', value] = rule as unknown[]
    const enforced = severity === ERROR && condition === when && value !== Infinity
    // Newer versions also take `{ scopes, delimiters }` for `scope-enum`.
    const given = isRecord(value) ? value.scopes : value
    if (isRecord(value)) style.scopeDelimiters = validate(value.delimiters, listOfNames, problems, ['rules', name, 2])
    style[field] = enforced ? (schema ? validate(given, schema, problems, ['rules', name, 2]) : true) : undefined
  }
  return style
}

/** Where a configuration asks for, or allows, what a Conventional Commit forbids. */
function departuresOf({ extends: shared = [], parserPreset, rules }: Readonly<Record<string, unknown>>): CommitStyle {
  const spelled = (name: string) => (isRecord(rules) && Array.isArray(rules[name]) ? rules[name].join(' ') : undefined)
  const differs = (name: string, usual: RegExp) => spelled(name) !== undefined && !usual.test(spelled(name)!)
  const isKnown = (name: unknown) =>
    SCOPE_PRESET.test(String(name)) || PRESETS.some(([names]) => names.test(String(name)))
  const hasOwnParser =
    parserPreset !== undefined && !(typeof parserPreset === 'string' && CONVENTIONAL_PARSER.test(parserPreset))
  const ownForm = hasOwnParser || ![shared].flat().every(isKnown) || spelled('type-empty') === '2 always'
  return {
    ...(ownForm && { ownForm }),
    ...(differs('type-case', /^2 always lower-?case$/) && { anyTypeCase: true }),
    ...(differs('subject-full-stop', /^2 never( \.)?$/) && { allowFullStop: true }),
  }
}

/** The same question about a JavaScript configuration, which is only searched for the words that would say so. */
export function mayChangeForm(script: string): boolean {
  const shared = /extends["']?\s*:\s*(\[[^\]]*\]|.*)/.exec(script)?.[1]?.match(/(?<=["'`])[\w@/.-]+(?=["'`])/g)
  const departs =
    /parserPreset|headerPattern|plugins|type-(case|empty)|subject-full-stop|type-enum[^\]]{0,999}["'`][^\sa-z,:"'`\]]/
  return !shared || departs.test(script) || departuresOf({ extends: shared }).ownForm === true
}
