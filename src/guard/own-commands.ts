// For the rules that keep an agent from lifting the guard itself, in the ways that it might try in good faith.
import { type Invocation, templateOf } from '../analysis/index.ts'
import type { UnparsedInput, Violation } from './rule.ts'

/** Any program may be redirected into a file, so these rules are on all of them, but only where gitkeel is named. */
export const WHERE_NAMED = { on: '*', onlyWhereMentioned: /gitkeel(?![\w-])/i } as const

const GITKEEL = /(?:^|[\\/])(?:dsh-)?gitkeel(?:\.\w+|@[\w.]+)?$/i
const RUNNERS = /^(?:node|npx|npm|pnpm|pnpx|yarn|bun|bunx)$/

/** The words after `gitkeel`, when the call runs it, by its name or as `npx gitkeel`. */
export function gitkeelArguments({ program = '', args }: Invocation): readonly string[] {
  const words = [program, ...args.map(templateOf)]
  // What `pnpm exec` and `yarn exec` start comes as a call of its own.
  const isRunner = RUNNERS.test(program) && !/^(?:pnpm|yarn) exec /.test(words.join(' '))
  const at = GITKEEL.test(program) ? 0 : isRunner ? words.findLastIndex((word) => GITKEEL.test(word)) : -1
  return at === -1 || words.includes('-h') ? [] : words.slice(at + 1).filter((word) => word !== '--')
}

/** Finds a subcommand, given as a pattern, in text that does not parse. */
export const inUnparsed =
  (subcommand: string) =>
  ({ unreadable }: UnparsedInput): Violation[] =>
    unreadable
      .filter(({ text }) => new RegExp(`gitkeel(?:\\.\\w+)?\\s+${subcommand}\\b`, 'i').test(text))
      .map(({ start, end }) => ({ at: { start, end } }))
