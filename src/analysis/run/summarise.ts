import type { Statement } from '../../syntax/nodes/index.ts'
import { isSelfContained, programsThatMatter } from '../prefilter.ts'
import { factsOf } from '../programs/facts.ts'
import type { ShellState } from '../state/shell-state.ts'
import { valueOf } from '../value.ts'
import { inSubshell } from './subshell.ts'

/** Shorter scripts are followed statement by statement. */
const LONG_SCRIPT = 256 * 1024
/** This many statements are still followed at each end of a summarised stretch, since they often prepare what is next. */
const MARGIN = 32

const NAMES = /(\$\{?|-)?\b([A-Za-z_]\w*)/g

/**
 * How many statements from `from` on need not be followed, because the script is very long and they cannot run a
 * program of interest. To follow megabytes of them would take seconds and gigabytes.
 */
export function summarisableCount(shell: ShellState, statements: readonly Statement[], from: number): number {
  if (from === 0 || from % MARGIN !== 0 || shell.context.origin.text.length < LONG_SCRIPT) return 0
  const programs = programsThatMatter(shell.options)
  if (!programs) return 0
  const matters = {
    has: (name: string) => programs.has(name) || factsOf(name).steers || shell.rare.ownPrograms.has(name),
  }
  let end = from
  while (end < statements.length && isSelfContained(statements[end]!, matters)) end++
  return Math.max(0, end - from - MARGIN)
}

/** Summarises the statements from `from` on that need not be followed, and returns their number. */
export function summariseFrom(shell: ShellState, statements: readonly Statement[], from: number): number {
  const count = summarisableCount(shell, statements, from)
  if (count > 0) summarise(shell, statements.slice(from, from + count))
  return count
}

/** Over-approximates running the statements: their output, their status and all that they name become unknown. */
export function summarise(shell: ShellState, statements: readonly Statement[]): void {
  const { variables, files, budget } = shell
  const text = shell.context.origin.text.slice(statements[0]?.start ?? 0, statements.at(-1)?.end ?? 0)
  budget.spendOnText(text.length)
  const mayBeRead = new Set<string>()
  const mayBeSet = new Set<string>()
  for (const [, sigil, name] of text.matchAll(NAMES)) {
    if (sigil !== '-' && variables.isTracked(name!)) (sigil ? mayBeRead : mayBeSet).add(name!)
  }
  const values = [...mayBeRead].flatMap((name) => variables.table.cell(name).alternatives.map(({ value }) => value))
  const texts = values.filter((value) => typeof value === 'string').map((value) => budget.clip(value))
  files.invalidateNamedFiles([text, ...texts].map(valueOf))
  for (const name of mayBeSet) variables.forget(name)
  shell.printUnknown()
  shell.status = 'maybe'
}

/** A loop around a very deep statement would postpone it at every pass, and each copy would run its own loops. */
const MAX_POSTPONEMENTS = 2

/**
 * Leaves very deep work until the stack has unwound. It still starts from the present state, but to the statements
 * after it, its effects are unknown.
 */
export function postpone(shell: ShellState, statements: readonly Statement[], action: () => void): void {
  if (!shell.log.reachable) return
  const start = shell.log.checkpoint()
  summarise(shell, statements)
  const subject = statements[0] ?? statements
  const count = (shell.rare.postponements.get(subject) ?? 0) + 1
  shell.rare.postponements.set(subject, count)
  if (count > MAX_POSTPONEMENTS) return
  const { context, descriptors, nesting, errexitSuppressed, place } = shell
  const { process } = shell.variables
  shell.afterUnwinding.push(() => {
    shell.log.rewind(start)
    Object.assign(shell, { context, descriptors, nesting, errexitSuppressed, place })
    shell.variables.process = process
    shell.paths.explore({ kind: 'postponed' }, () => inSubshell(shell, action))
  })
}
