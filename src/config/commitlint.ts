import type { CommitStyle } from '../guard/conventions.ts'
import { COMMON_TYPES } from '../guard/subject.ts'
import type { Message } from '../text/message.ts'
import { isRecord, keepFitting, listOfNames, type Shape } from './shape.ts'

/** Shared configurations are JavaScript, which is never run, so the two common ones are known by name. */
const PRESETS: readonly (readonly [RegExp, CommitStyle])[] = [
  [/^(@commitlint\/config-)?conventional$/, { types: COMMON_TYPES, maxHeaderLength: 100 }],
  [/^(@commitlint\/config-)?angular$/, { types: COMMON_TYPES.filter((type) => type !== 'chore'), maxHeaderLength: 72 }],
]

/** commitlint's rules that have a counterpart here, and the condition under which each means the same. */
const RULES: readonly { name: string; field: keyof CommitStyle; when: string; shape?: Shape }[] = [
  { name: 'type-enum', field: 'types', when: 'always', shape: listOfNames },
  { name: 'scope-enum', field: 'scopes', when: 'always', shape: listOfNames },
  { name: 'scope-empty', field: 'requireScope', when: 'never' },
  { name: 'header-max-length', field: 'maxHeaderLength', when: 'always', shape: { type: 'integer', minimum: 1 } },
]

const ERROR = 2

/** The style that a commitlint configuration enforces. A rule that only warns there does not deny here. */
export function styleFromCommitlint(config: unknown, faults: Message[]): CommitStyle {
  const anyObject: Shape = { type: 'object', properties: {} }
  keepFitting(config, { ...anyObject, properties: { rules: anyObject } }, faults)
  if (!isRecord(config)) return {}

  const presets = [config.extends]
    .flat()
    .flatMap((name) => PRESETS.find(([names]) => names.test(String(name)))?.[1] ?? [])
  const style: Record<string, unknown> = Object.assign({}, ...presets)
  for (const { name, field, when, shape } of RULES) {
    const rule = isRecord(config.rules) ? config.rules[name] : undefined
    if (rule === undefined) continue
    if (!Array.isArray(rule) || ![0, 1, ERROR].includes(rule[0])) {
      const form = '[0|1|2, "always"|"never", value]'
      faults.push({ en: `"rules.${name}" must be ${form}`, zh: `“rules.${name}”必须是 ${form}` })
      continue
    }
    const [severity, condition = 'always', value] = rule as unknown[]
    const enforced = severity === ERROR && condition === when
    // Newer versions also take `{ scopes, delimiters }` for `scope-enum`.
    const given = isRecord(value) ? value.scopes : value
    style[field] = enforced ? (shape ? keepFitting(given, shape, faults, `rules.${name}[2]`) : true) : undefined
  }
  return style
}
