import { hasGap } from '../../analysis/template.ts'
import type { PsAccess, PsAssignment, PsExpression } from '../syntax/nodes.ts'
import { valueOfStatement } from './conditions.ts'
import { applyOperator, convert, isEqual } from './operators.ts'
import type { PsSession } from './session.ts'
import { is, isList, isMany, itemsOf, numberOf, OPAQUE, type PsValue, unwrap } from './values.ts'
import { changeVariable, readVariable, writeVariable } from './variables.ts'

export function runAssignment(session: PsSession, { target, operator, value }: PsAssignment): void {
  const set = () => assign(session, target, valueOfStatement(session, value))
  if (operator === '') return set()
  const old = session.evaluate(target)
  if (operator !== '??')
    return assign(session, target, applyOperator(session, operator, old, valueOfStatement(session, value)))
  const isNull = isEqual(session, null, old, true)
  if (isNull === 'yes') set()
  else if (isNull === 'maybe') session.shell.maybeRun(set)
}

export function assign(session: PsSession, target: PsExpression, value: PsValue): void {
  if (target.kind === 'variable') return writeVariable(session, target.name, value)
  session.deeper(() => {
    if (target.kind === 'type' && target.operand) assign(session, target.operand, convert(session, target.name, value))
    else if (target.kind === 'access') assignMember(session, target, value)
    else if (target.kind === 'list') assignEach(session, target.items, itemsOf(value))
  })
}

/** `$a, $b = 1, 2, 3`, where the last variable takes the rest. */
function assignEach(session: PsSession, targets: readonly PsExpression[], items: readonly PsValue[]): void {
  const isCounted = !items.some((item) => isMany(item) || is('opaque', item))
  for (const [nth, target] of targets.entries()) {
    const share = items.slice(nth, nth === targets.length - 1 ? undefined : nth + 1)
    assign(session, target, isCounted ? unwrap(share) : session.unknown())
  }
}

/** `$table.key = 1` and `$list[0] = 1`. */
function assignMember(session: PsSession, { target, steps }: PsAccess, value: PsValue): void {
  if (target.kind !== 'variable') return void session.evaluate(target)
  const holder = readVariable(session, target.name)
  const key = session.text(session.evaluate(steps[0]!.key)).toLowerCase()
  const stored = steps.length === 1 ? value : OPAQUE
  const { budget } = session.shell
  if (is('table', holder)) {
    const isKept = !hasGap(key) && budget.affordsItems(holder.entries.size)
    const changed = isKept ? { ...holder, entries: new Map(holder.entries).set(key, stored) } : OPAQUE
    changeVariable(session, target.name, changed)
  } else if (isList(holder)) {
    const at = numberOf(key) ?? Infinity
    const isKept = at >= -holder.length && at < holder.length && budget.affordsItems(holder.length)
    changeVariable(session, target.name, isKept ? holder.with(at, stored) : OPAQUE)
  }
}
