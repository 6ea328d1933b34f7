import type { ArithmeticFor, For, Repeat, Statement, While } from '../../syntax/nodes/index.ts'
import { truthOf } from '../expand/arithmetic.ts'
import { calculatorOf, expandFields, expandText } from '../expand/words.ts'
import type { Loop } from '../state/context.ts'
import type { JoinPoint } from '../state/join-point.ts'
import type { ShellState } from '../state/shell-state.ts'
import type { CellChange } from '../state/state-log.ts'
import { type ExpandedField, UNKNOWN_FIELDS } from '../state/variables.ts'
import { ANYTHING, type Template } from '../template.ts'
import { decide, split } from './branches.ts'

/** A loop that is certain to go on for longer is treated like one of unknown length. */
const MAX_UNROLLED_PASSES = 1000
const MAX_WIDENING_PASSES = 4

export function runWhile(shell: ShellState, { keyword, condition, body }: While): void {
  inBashLoop(shell, (loop) =>
    repeat(shell, body, loop.exit, () => {
      decide(shell, condition, keyword === 'while' ? 'yes' : 'no').leadTo(loop.exit)
      runBody(shell, loop, body)
    }),
  )
}

export function runArithmeticFor(shell: ShellState, { initial, condition, update, body }: ArithmeticFor): void {
  const calculator = calculatorOf(shell)
  calculator.evaluate(initial)
  inBashLoop(shell, (loop) =>
    repeat(shell, body, loop.exit, () => {
      shell.status = condition ? truthOf(calculator.evaluate(condition)) : 'yes'
      split(shell, 'yes', loop.exit)
      runBody(shell, loop, body)
      if (shell.log.reachable) calculator.evaluate(update)
    }),
  )
}

export function runFor(shell: ShellState, { keyword, variable, moreVariables = [], items, body }: For): void {
  const fields = items?.flatMap((item) => expandFields(shell, item)) ?? shell.parameters
  // In zsh's `for key value in …`, each pass takes a field for each name.
  const width = 1 + moreVariables.length
  const isAligned = width === 1 || !fields.some((field) => field.spread)
  const firsts = isAligned ? fields.filter((_, nth) => nth % width === 0) : UNKNOWN_FIELDS
  runForEach(shell, firsts, keyword === 'select', body, (text, pass) => {
    shell.variables.set(variable.text, text)
    for (const [nth, { text: name }] of moreVariables.entries())
      shell.variables.set(name, pass === undefined ? ANYTHING : (fields[pass * width + nth + 1]?.text ?? ''))
  })
}

export function runRepeat(shell: ShellState, { count, body }: Repeat): void {
  const passes = calculatorOf(shell).evaluateText(expandText(shell, count))
  const fields = Array.from({ length: Math.min(passes, MAX_UNROLLED_PASSES) }, () => ({ text: '', spread: false }))
  runForEach(shell, passes <= MAX_UNROLLED_PASSES ? fields : UNKNOWN_FIELDS, false, body, () => {})
}

/** `bind` prepares a pass. It gets the pass's number if that is known. */
function runForEach(
  shell: ShellState,
  fields: readonly ExpandedField[],
  inAnyOrder: boolean,
  body: readonly Statement[],
  bind: (text: Template, pass?: number) => void,
): void {
  shell.budget.spendOnItems(fields.length)
  inBashLoop(shell, (loop) => {
    /** Any number of passes, each with any of the candidates. */
    function passOverAny(candidates: readonly ExpandedField[]): void {
      const done = shell.joinPoint()
      repeat(shell, body, done, () => {
        done.arrive()
        const chosen = shell.joinPoint()
        for (const { text } of candidates) {
          bind(shell.unknowns.numbered(text))
          chosen.arrive()
        }
        chosen.resume()
        runBody(shell, loop, body)
      })
      done.merge()
    }

    if (inAnyOrder) return passOverAny(fields)
    for (const [nth, field] of fields.entries()) {
      if (!shell.log.reachable) break
      if (!shell.budget.hasFuel) return passOverAny(fields.slice(nth))
      if (field.spread) passOverAny([field])
      else {
        bind(field.text, nth)
        runBody(shell, loop, body)
      }
    }
  })
}

export function inLoop(shell: ShellState, label: string | undefined, action: (loop: Loop) => void): void {
  const loop = { label, exit: shell.joinPoint(), next: shell.joinPoint(), outer: shell.context.loop }
  runWholeLoop(shell, loop.exit, () => shell.within({ loop }, () => action(loop)))
}

function inBashLoop(shell: ShellState, action: (loop: Loop) => void): void {
  inLoop(shell, undefined, action)
  shell.status = 'maybe'
}

/** Runs all passes of a loop, joins the paths that left it, and widens what it made unknown. */
export function runWholeLoop(shell: ShellState, exit: JoinPoint, passes: () => void): void {
  const start = { time: shell.log.now, clock: shell.files.clock }
  // Each run of a loop widens more cells than the run before, so an earlier result of its statement cannot be reused.
  shell.paths.forbidMemos()
  passes()
  exit.merge()
  for (const { cell } of changedCells(shell, start)) {
    if (cell.alternatives.includes(cell.kind.unknown)) shell.log.widen(cell)
  }
}

function runBody(shell: ShellState, loop: Loop, body: readonly Statement[]): void {
  shell.run(body)
  loop.next.merge()
}

/**
 * Unrolls a loop while it is certain to go on. From then on it widens: each cell that a pass changes may also be
 * unknown, so a fixed point is reached in a few passes.
 */
export function repeat(shell: ShellState, body: object, exit: JoinPoint, pass: () => void): void {
  const { log, budget } = shell
  const widened = shell.rare.widenedByLoop.get(body) ?? new Set()
  shell.rare.widenedByLoop.set(body, widened)
  // Widening at once what an earlier run of this loop widened saves a pass. In nested loops, passes multiply.
  budget.spendOnItems(widened.size)
  for (const cell of widened) log.write(cell, cell.union(cell.alternatives, [cell.kind.unknown]))
  for (let count = 1, widenings = 0; ; count++) {
    const start = { time: log.now, clock: shell.files.clock }
    const isLast = !budget.hasFuel || widenings === MAX_WIDENING_PASSES
    if (isLast) shell.within({ summarising: true }, pass)
    else pass()
    if (!log.reachable) return
    const changed = changedCells(shell, start).filter(({ cell }) => !widened.has(cell))
    if (changed.length === 0) return
    if (budget.hasFuel && !exit.reached && count < MAX_UNROLLED_PASSES) continue
    for (const { cell, before } of changed) {
      log.write(cell, cell.union(cell.union(before, cell.alternatives), [cell.kind.unknown]))
      widened.add(cell)
    }
    if (isLast) return
    widenings++
  }
}

/** The cells that existed at an earlier moment and now have a new alternative, with what they held then. */
function changedCells(shell: ShellState, { time, clock }: { time: number; clock: number }): CellChange[] {
  return shell.log
    .changesSince(time)
    .filter(({ cell, before }) => cell.createdAt < clock && !cell.covers(before, cell.alternatives))
}
