// Rules that are data. Their only patterns are wildcards, whose matcher takes linear time.
import { allOf, type Answer, anyOf, mapValue, not, templateOf, type Value } from '../analysis/index.ts'
import type { Call } from '../git/call.ts'
import { valueMatcher } from '../git/wildcard.ts'
import { getOrInsert } from '../text/get-or-insert.ts'
import type { Rule } from './rule.ts'

/** An entry of `customRules`. It fires when every condition that it has holds. A list holds when any item does. */
export interface CustomRule {
  readonly id: string
  readonly on: string | readonly string[]
  readonly decision: 'deny' | 'ask'
  readonly message: string
  /** As they are typed: `--force`, `-f`, or with a pattern for the value, `--context=prod*`. */
  readonly options?: readonly string[]
  readonly withoutOptions?: readonly string[]
  readonly operands?: readonly string[]
  readonly withoutOperands?: readonly string[]
  readonly examples?: { readonly yes?: readonly string[]; readonly no?: readonly string[] }
}

const compiled = new Map<string, Rule>()

/** Equal entries give the same rule, so that a rule set is indexed once however often its file is read. */
export function ruleFrom(custom: CustomRule): Rule {
  return getOrInsert(compiled, JSON.stringify(custom), () => {
    const { id, on, decision, message, options, withoutOptions = [], operands, withoutOperands = [] } = custom
    const hasAny = (call: Call, given: readonly string[]) => anyOf(given.map((option) => hasOption(call, option)))
    const namesAny = (call: Call, patterns: readonly string[]) =>
      anyOf(patterns.map((pattern) => matchesAny(call.operands, pattern)))
    return {
      id,
      on,
      decision,
      message,
      looksPastOptions: true,
      check: (call) =>
        allOf([
          options ? hasAny(call, options) : 'yes',
          operands ? namesAny(call, operands) : 'yes',
          not(hasAny(call, withoutOptions)),
          not(namesAny(call, withoutOperands)),
        ]),
    }
  })
}

function hasOption(call: Call, option: string): Answer {
  const [, spelling = '', name = '', pattern] = /^(--?([^=]+))(?:=(.*))?$/s.exec(option) ?? []
  if (pattern === undefined) return call.flag(name)
  const values = call.args.flatMap((argument, at): Value[] => {
    const text = templateOf(argument)
    if (text === spelling) return call.args.slice(at + 1, at + 2)
    const isAttached = text.startsWith(`${spelling}=`) || (name.length === 1 && text.startsWith(spelling))
    return isAttached ? [mapValue(argument, () => text.slice(spelling.length).replace(/^=/, ''))] : []
  })
  return anyOf([matchesAny(values, pattern), call.parsed.uncertain.length > 0 ? 'maybe' : 'no'])
}

const matchesAny = (values: readonly Value[], pattern: string): Answer => anyOf(values.map(valueMatcher(pattern)))
