import {
  type Argument,
  argumentOf,
  type Invocation,
  mapValue,
  parseOptions,
  templateOf,
  type Value,
} from '../analysis/index.ts'
import { MAX_ALIASES, splitAlias } from './alias-words.ts'
import { Call, type GlobalOptions, nameWord, textOf, withoutGlobals } from './call.ts'
import { prCreateOptions } from './options/gh.ts'
import type { GitReading } from './read-git.ts'
import { canonicalName, guardedPrograms } from './programs.ts'

type AliasOf = (name: string) => Value | undefined

const { gh } = guardedPrograms

export function readGh(invocation: Invocation, aliasOf: AliasOf): GitReading {
  const globals = withoutGlobals(invocation)
  let { args } = invocation
  for (let round = 0; round < MAX_ALIASES; round++) {
    const length = textOf(args[0]) === 'pr' ? 2 : 1
    const name = args.slice(0, length).map(templateOf).join(' ')
    const isBuiltIn = gh.builtIn.get(length === 2 ? 'gh pr' : 'gh')!.has(textOf(args[length - 1]) ?? '')
    const alias = isBuiltIn || !/^(pr )?[^\s-]\S*$/.test(name) ? undefined : aliasOf(name)
    if (!alias) break
    const [text, rest] = [templateOf(alias), args.slice(length)]
    if (text.startsWith('!')) return { kind: 'shell', globals, script: argumentOf(text.slice(1), args[0]!), args: rest }
    args = expand(text, args[0]!, rest)
  }
  return { kind: 'calls', calls: [named(invocation, globals, args)] }
}

/** Expands a gh alias. Arguments fill `$1` and so on, and the remaining ones are appended. */
function expand(alias: string, word: Argument, args: readonly Argument[]): Argument[] {
  let used = 0
  // gh fills in the placeholders before it splits, so only quotes in the alias keep an argument whole.
  const filled = alias.replace(/\$(\d+)/g, (placeholder, position: string) => {
    const argument = args[Number(position) - 1]
    used = Math.max(used, Number(position))
    return argument ? templateOf(argument) : placeholder
  })
  const fromDisk = args.slice(0, used).some((argument) => argument.fromDisk)
  return [...splitAlias(filled).map((text) => ({ ...argumentOf(text, word), fromDisk })), ...args.slice(used)]
}

/** gh takes options before, between and after the words of a command's name, of which only `gh api` has fewer than two. */
function named(invocation: Invocation, globals: GlobalOptions, args: readonly Argument[]): Call {
  const operands = parseOptions(args, prCreateOptions, gh.syntax).operands.filter((operand) => !operand.spread)
  const words = operands.slice(0, textOf(operands[0]) === 'api' ? 1 : 2)
  const name = ['gh', ...words.flatMap((word) => textOf(word) ?? []).map(nameWord)].join(' ')
  const rest = args.filter((arg) => arg.kind === 'unknown' || !words.includes(arg))
  return new Call(canonicalName(name), invocation, globals, rest, invocation.program !== undefined)
}

/** The alias that `gh alias set` defines, or that `gh alias delete` removes. */
export function ghAliasWrittenBy(call: Call): readonly [name: string, text: Value | undefined] | undefined {
  if (call.name !== 'gh alias set' && call.name !== 'gh alias delete') return undefined
  const [name, given] = call.operands
  if (!name) return undefined
  const text = textOf(given) === '-' ? call.invocation.stdin()[0] : given
  const inShell = call.has('shell', 's')
  return [templateOf(name), text && inShell ? mapValue(text, (script) => script.replace(/^!?/, '!')) : text]
}
