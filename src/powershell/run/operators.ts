import { type Answer, answerOf, anyOf, not } from '../../analysis/answer.ts'
import { LIMITS } from '../../analysis/budget.ts'
import { range } from '../../analysis/expand/braces.ts'
import { ANYTHING, type Template } from '../../analysis/template.ts'
import { isSame } from '../../analysis/value.ts'
import { isLike, isMatch, regExpFor } from './patterns.ts'
import type { PsSession } from './session.ts'
import {
  ANY_LINES,
  FILE_LENGTH,
  fromAnswer,
  is,
  isList,
  isMany,
  isPlain,
  itemsOf,
  numberOf,
  type PsValue,
  truthOf,
} from './values.ts'

type Test = (session: PsSession, left: PsValue, right: PsValue, exactCase: boolean) => Answer
type Operation = (session: PsSession, left: PsValue, right: PsValue, exactCase: boolean) => PsValue | undefined

/** The right value is converted to the type of the left one. */
export const isEqual: Test = (session, left, right, exactCase) => {
  if (left === null || right === null) {
    const other = left ?? right
    return is('opaque', other) || isMany(other) || truthOf(other) === 'maybe' ? 'maybe' : answerOf(other === null)
  }
  if (left === FILE_LENGTH && right === 0) return 'no'
  if (typeof left === 'boolean') return left ? truthOf(right) : not(truthOf(right))
  if (typeof left === 'number') return isPlain(right) ? answerOf(left === numberOf(right)) : 'maybe'
  if (typeof left !== 'string' && (!is('file', left) || isMany(left))) return 'maybe'
  const [a, b] = [session.text(left), session.text(right)]
  return exactCase ? isSame(a, b) : isSame(a.toLowerCase(), b.toLowerCase())
}

const ordering =
  (holds: (left: number, right: number) => boolean): Test =>
  (_, left, right) => {
    const other = numberOf(right)
    return typeof left === 'number' && other !== undefined ? answerOf(holds(left, other)) : 'maybe'
  }

const matching =
  (test: typeof isLike): Test =>
  (session, left, right, exactCase) =>
    test(session.text(left), session.text(right), session.shell.budget, exactCase)

const negated =
  (test: Test): Test =>
  (...operands) =>
    not(test(...operands))

/** With a list on the left, a comparison gives the items that pass. */
const comparison =
  (test: Test): Operation =>
  (session, left, right, exactCase) => {
    if (!isList(left)) return is('lines', left) ? ANY_LINES : fromAnswer(test(session, left, right, exactCase))
    const answers = session.bounded(left).map((item) => test(session, item, right, exactCase))
    return answers.includes('maybe') ? ANY_LINES : left.filter((_, nth) => answers[nth] === 'yes')
  }

const contains: Test = (session, list, wanted, exactCase) =>
  anyOf(session.bounded(itemsOf(list)).map((item) => isEqual(session, item, wanted, exactCase)))

const arithmetic =
  (compute: (left: number, right: number) => number): Operation =>
  (_, left, right) => {
    const result = compute(numberOf(left) ?? NaN, numberOf(right) ?? NaN)
    return Number.isSafeInteger(result) ? result : undefined
  }

const add: Operation = (session, left, right, exactCase) => {
  if (left === null) return right
  if (isList(left)) return session.bounded([...left, ...itemsOf(right)])
  if (is('table', left) && is('table', right)) {
    const affordable = session.shell.budget.affordsItems(left.entries.size + right.entries.size)
    return affordable ? { kind: 'table', entries: new Map([...left.entries, ...right.entries]) } : undefined
  }
  // What is unknown and has a string added to it is far more often a string than a list.
  const joins = typeof left === 'string' || (typeof left === 'object' && typeof right === 'string')
  if (joins) return session.join([session.text(left), session.text(right)])
  return isList(right) ? [left, ...right] : arithmetic((a, b) => a + b)(session, left, right, exactCase)
}

const multiply: Operation = (session, left, right, exactCase) => {
  if (typeof left !== 'string') return arithmetic((a, b) => a * b)(session, left, right, exactCase)
  const count = numberOf(right) ?? -1
  const isAffordable = count >= 0 && count <= LIMITS.size && session.shell.budget.affordsText(left.length * count)
  return isAffordable ? left.repeat(count) : undefined
}

const sequence: Operation = (session, left, right) => {
  const [from = NaN, to = NaN] = [numberOf(left), numberOf(right)]
  return range(from, to, from <= to ? 1 : -1, session.shell.budget) ?? ANY_LINES
}

/** `'{0}: {1}' -f $a, $b`. What has an alignment or a format is unknown. */
export function format(session: PsSession, pattern: Template, values: readonly PsValue[]): Template {
  const pieces = session.shell.budget.clip(pattern).split(/(\{\{|\}\}|\{\d{1,3}(?:[,:][^{}]{0,64})?\})/)
  const fill = (item: string) => {
    if (item === '{{' || item === '}}') return item[0]!
    const value = values.some(isMany) && values.length > 1 ? undefined : values[Number(item.slice(1, -1))]
    return value === undefined ? ANYTHING : session.text(value)
  }
  return session.join(pieces.map((piece, nth) => (nth % 2 === 0 ? piece : fill(piece))))
}

const replace: Operation = (session, left, right, exactCase) => {
  const [pattern = '', replacement = ''] = itemsOf(right).map((item) => session.text(item))
  const { budget } = session.shell
  const replaced = (item: PsValue) =>
    session.edited(session.text(item), (text) => {
      const isAffordable = budget.affordsText((text.length + 1) * replacement.length) && !/\$[^\d$&]/.test(replacement)
      const search = isAffordable ? regExpFor(text, pattern, exactCase ? 'g' : 'gi', budget) : undefined
      return search && text.replace(search, replacement.replaceAll('$0', '$$&'))
    })
  if (isMany(left)) return ANY_LINES
  return isList(left)
    ? session.bounded(left).map((item) => (isMany(item) ? ANY_LINES : replaced(item)))
    : replaced(left)
}

const split: Operation = (session, left, right, exactCase) => {
  if (isList(right)) return ANY_LINES
  const parts = itemsOf(left).flatMap((item): readonly PsValue[] => {
    const text = session.text(item)
    const search = regExpFor(text, session.text(right), exactCase ? '' : 'i', session.shell.budget)
    return search && !search.test('') ? text.split(search) : [ANY_LINES]
  })
  return session.bounded(parts)
}

const OPERATIONS: Readonly<Record<string, Operation>> = {
  '+': add,
  '-': arithmetic((a, b) => a - b),
  '*': multiply,
  '/': arithmetic((a, b) => a / b),
  '%': arithmetic((a, b) => a % b),
  '..': sequence,
  '-f': (session, left, right) => format(session, session.text(left), isList(right) ? right : [right]),
  '-join': (session, left, right) => session.text(left, session.text(right)),
  '-replace': replace,
  '-split': split,
  '-eq': comparison(isEqual),
  '-ne': comparison(negated(isEqual)),
  '-lt': comparison(ordering((a, b) => a < b)),
  '-le': comparison(ordering((a, b) => a <= b)),
  '-gt': comparison(ordering((a, b) => a > b)),
  '-ge': comparison(ordering((a, b) => a >= b)),
  '-like': comparison(matching(isLike)),
  '-notlike': comparison(negated(matching(isLike))),
  '-match': comparison(matching(isMatch)),
  '-notmatch': comparison(negated(matching(isMatch))),
  '-contains': (...operands) => fromAnswer(contains(...operands)),
  '-notcontains': (...operands) => fromAnswer(not(contains(...operands))),
  '-in': (session, left, right, exactCase) => fromAnswer(contains(session, right, left, exactCase)),
  '-notin': (session, left, right, exactCase) => fromAnswer(not(contains(session, right, left, exactCase))),
}

/** Applies an operator that evaluates both of its sides. `-ceq` and `-ieq` are forms of `-eq`. */
export function applyOperator(session: PsSession, operator: string, left: PsValue, right: PsValue): PsValue {
  const plain = OPERATIONS[operator]
  const operation = plain ?? (/^-[ci]/.test(operator) ? OPERATIONS[`-${operator.slice(2)}`] : undefined)
  const result = operation?.(session, left, right, !plain && operator[1] === 'c')
  return result === undefined ? session.unknown() : result
}

/** `[string] $x` and the like. */
export function convert(session: PsSession, type: string, value: PsValue): PsValue {
  if (type === 'void') return null
  if (type === 'string') return session.text(value)
  if (type === 'bool' || type === 'switch') return fromAnswer(truthOf(value))
  if (type === 'array' || type === 'string[]' || type === 'object[]' || type.endsWith('list')) return itemsOf(value)
  if (/^(?:ordered|hashtable|pscustomobject|object|scriptblock)$/.test(type)) return value
  const number = numberOf(value)
  if (number === undefined || !Number.isInteger(number)) return session.unknown()
  return type === 'char' ? String.fromCharCode(number) : /^(?:int|long)/.test(type) ? number : session.unknown()
}
