import { allOf, anyOf, not } from '../../analysis/answer.ts'
import { hasGap } from '../../analysis/template.ts'
import { assertNever } from '../../text/assert-never.ts'
import type { PsAccess, PsBinary, PsExpression, PsGroup, PsHashtable, PsTernary, PsUnary } from '../syntax/nodes.ts'
import { assign } from './assignments.ts'
import { goOnIf, valueOfStatement } from './conditions.ts'
import { staticMember } from './dotnet.ts'
import { callMethod, elementOf, propertyOf } from './members.ts'
import { applyOperator, convert, isEqual } from './operators.ts'
import type { PsSession } from './session.ts'
import { ANY_LINES, fromAnswer, isList, itemsOf, numberOf, OPAQUE, type PsValue, truthOf, unwrap } from './values.ts'
import { changeVariable, readVariable } from './variables.ts'

export function evaluate(session: PsSession, node: PsExpression): PsValue {
  session.shell.budget.spendOnItems(1)
  if (node.kind === 'text') return node.value
  if (node.kind === 'number') return numberOf(node.text) ?? OPAQUE
  if (node.kind === 'variable') return readVariable(session, node.name)
  if (node.kind === 'script-block') return { kind: 'block', node, origin: session.shell.context.origin }
  let value: PsValue = OPAQUE
  session.deeper(() => void (value = evaluateCompound(session, node)))
  return value
}

function evaluateCompound(
  session: PsSession,
  node: Exclude<PsExpression, { kind: 'text' | 'number' | 'variable' | 'script-block' }>,
): PsValue {
  switch (node.kind) {
    case 'expandable':
      return session.join(
        node.parts.map((part) => (typeof part === 'string' ? part : session.text(evaluate(session, part)))),
      )
    case 'list':
      return node.items.map((item) => evaluate(session, item))
    case 'group':
      return evaluateGroup(session, node)
    case 'hashtable':
      return evaluateHashtable(session, node)
    case 'type':
      return node.operand ? convert(session, node.name, evaluate(session, node.operand)) : OPAQUE
    case 'unary':
      return evaluateUnary(session, node)
    case 'binary':
      return evaluateBinary(session, node)
    case 'ternary':
      return evaluateTernary(session, node)
    case 'access':
      return evaluateAccess(session, node)
    default:
      return assertNever(node)
  }
}

function evaluateGroup(session: PsSession, { opener, body }: PsGroup): PsValue {
  if (opener === '(') return valueOfStatement(session, body[0]!)
  const output = session.collect(() => session.run(body))
  return opener === '@(' ? output : unwrap(output)
}

function evaluateHashtable(session: PsSession, node: PsHashtable): PsValue {
  const entries = node.entries.map(
    ({ key, value }) => [session.text(evaluate(session, key)).toLowerCase(), valueOfStatement(session, value)] as const,
  )
  return entries.some(([key]) => hasGap(key)) ? session.unknown() : { kind: 'table', entries: new Map(entries) }
}

function evaluateUnary(session: PsSession, { operator, operand, postfix }: PsUnary): PsValue {
  const value = evaluate(session, operand)
  if (operator === '!' || operator === '-not') return fromAnswer(not(truthOf(value)))
  if (operator === '-join') return session.text(value, '')
  if (operator === '+' || operator === '-') return applyOperator(session, operator, 0, value)
  if (operator === '-split') {
    const text = session.shell.budget.clip(session.text(value))
    return hasGap(text) ? ANY_LINES : text.trim().split(/\s+/)
  }
  if (operator !== '++' && operator !== '--') return session.unknown()
  const changed = applyOperator(session, operator[0]!, value ?? 0, 1)
  assign(session, operand, changed)
  return postfix ? value : changed
}

function evaluateBinary(session: PsSession, { operands, operators }: PsBinary): PsValue {
  const first = evaluate(session, operands[0]!)
  return operators.reduce((left, operator, nth) => applyBinary(session, left, operator, operands[nth + 1]!), first)
}

/** `??`, `-and` and `-or` evaluate their right side only when the left does not decide. */
function applyBinary(session: PsSession, left: PsValue, operator: string, right: PsExpression): PsValue {
  const { shell } = session
  if (operator === '??') {
    const isNull = isEqual(session, null, left, true)
    return isNull === 'no' || (isNull === 'maybe' && shell.paths.choose(2) === 1) ? left : evaluate(session, right)
  }
  if (operator !== '-and' && operator !== '-or') return applyOperator(session, operator, left, evaluate(session, right))
  const truth = truthOf(left)
  const skipped = shell.joinPoint()
  goOnIf(session, operator === '-and' ? truth : not(truth), skipped)
  const other = shell.log.reachable ? truthOf(evaluate(session, right)) : truth
  skipped.merge()
  return fromAnswer((operator === '-and' ? allOf : anyOf)([truth, other]))
}

function evaluateTernary(session: PsSession, { condition, consequent, alternative }: PsTernary): PsValue {
  const truth = truthOf(evaluate(session, condition))
  const way = truth === 'maybe' ? session.shell.paths.choose(2) : Number(truth === 'no')
  if (way !== undefined) return evaluate(session, way === 0 ? consequent : alternative)
  for (const branch of [consequent, alternative]) session.shell.maybeRun(() => evaluate(session, branch))
  return session.unknown()
}

function evaluateAccess(session: PsSession, node: PsAccess): PsValue {
  const { target, steps } = node
  const span = session.shell.spanOf(node)
  return steps.reduce(
    (value, { operator, key, args: written }, nth): PsValue => {
      const index = evaluate(session, key)
      if (operator === '[') return elementOf(session, value, index)
      const name = session.text(index).toLowerCase()
      const args = written?.map((each) => evaluate(session, each))
      if (nth === 0 && target.kind === 'type') return staticMember(session, `${target.name}::${name}`, args ?? [], span)
      if (name === 'shouldprocess') return readVariable(session, 'whatifpreference') !== true
      if (!args) return propertyOf(session, value, name)
      if (nth === 0 && target.kind === 'variable' && /^(?:add|insert|remove|clear|push|enqueue)/.test(name)) {
        const added = name === 'add' ? args : name === 'addrange' ? itemsOf(args[0]) : undefined
        if (typeof value === 'object') {
          changeVariable(session, target.name, isList(value) && added ? session.bounded([...value, ...added]) : OPAQUE)
          return null
        }
      }
      return callMethod(session, value, name, args, span)
    },
    evaluate(session, target),
  )
}
