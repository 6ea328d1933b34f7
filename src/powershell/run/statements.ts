import { split } from '../../analysis/run/branches.ts'
import { assertNever } from '../../text/assert-never.ts'
import type { PsChain, PsDeclaration, PsIf, PsJump, PsStatement, PsTry } from '../syntax/nodes.ts'
import { runAssignment } from './assignments.ts'
import { decide, isStatement, valueOfStatement } from './conditions.ts'
import { runForeach, runLoop, runSwitch } from './loops.ts'
import { runPipeline } from './pipelines.ts'
import { invokeBlock } from './script-blocks.ts'
import type { PsSession } from './session.ts'
import { is } from './values.ts'
import { inScope } from './variables.ts'

export function runStatements(session: PsSession, statements: readonly PsStatement[]): void {
  const { shell } = session
  if (statements.length === 0) return
  const { place } = shell
  shell.descend()
  session.deeper(() => {
    for (const statement of statements) {
      if (!shell.log.reachable) break
      shell.place = shell.originOf(statement)
      shell.paths.explore(statement, () => runStatement(session, statement))
    }
  })
  shell.nesting--
  shell.place = place
}

function runStatement(session: PsSession, node: PsStatement): void {
  const { shell } = session
  shell.budget.spend(1)
  switch (node.kind) {
    case 'command':
    case 'output':
      return runPipeline(session, [node])
    case 'pipeline':
      return runPipeline(session, node.stages)
    case 'chain':
      return runChain(session, node)
    case 'assignment':
      return runAssignment(session, node)
    case 'if':
      return runIf(session, node)
    case 'loop':
      return runLoop(session, node)
    case 'foreach':
      return runForeach(session, node)
    case 'switch':
      return runSwitch(session, node)
    case 'try':
      return runTry(session, node)
    case 'function': {
      const cell = session.commands.cell(node.name.toLowerCase().replace(/^(?:global|script|local|private):/, ''))
      return shell.log.set(cell, { kind: 'block', node: node.block, origin: shell.context.origin })
    }
    case 'declaration':
      return runDeclaration(session, node)
    case 'jump':
      return runJump(session, node)
    default:
      assertNever(node)
  }
}

function runChain(session: PsSession, { pipelines, operators }: PsChain): void {
  const { shell } = session
  let skipping = shell.joinPoint()
  session.run([pipelines[0]!])
  for (const [nth, operator] of operators.entries()) {
    // Where the operator changes, the paths that were skipping go on.
    const skipped = nth > 0 && operator !== operators[nth - 1] ? skipping : undefined
    if (skipped) skipping = shell.joinPoint()
    split(shell, operator === '&&' ? 'yes' : 'no', skipping)
    skipped?.merge()
    session.run([pipelines[nth + 1]!])
  }
  skipping.merge()
}

function runIf(session: PsSession, { branches, otherwise }: PsIf): void {
  const end = session.shell.joinPoint()
  for (const { condition, body } of branches) {
    const skipped = decide(session, condition, 'yes')
    session.run(body)
    end.arrive()
    skipped.resume()
  }
  session.run(otherwise)
  end.merge()
}

/** Any statement of the body may fail, and so lead to a `catch`. */
function runTry(session: PsSession, { body, catches, cleanup }: PsTry): void {
  const { shell } = session
  const [onThrow, end, left] = [shell.joinPoint(), shell.joinPoint(), shell.joinPoint()]
  session.within({ onThrow }, () => {
    for (const statement of body) {
      onThrow.arrive()
      left.arrive()
      session.run([statement])
    }
  })
  end.arrive()
  onThrow.resume()
  if (catches.length === 0) session.position.onThrow.jump()
  for (const handler of catches) {
    const others = shell.joinPoint()
    others.arrive()
    session.run(handler)
    end.arrive()
    others.resume()
  }
  // `finally` also runs when every path has left by `return`, `exit` or `throw`.
  const goesOn = end.reached
  ;(goesOn ? end : left).resume()
  session.run(cleanup)
  shell.log.reachable &&= goesOn
}

/** The code of a trap or a class may run at any later time, so it is followed once, here. */
function runDeclaration(session: PsSession, { code }: PsDeclaration): void {
  for (const node of code) {
    const run = () => {
      const value = isStatement(node) ? session.run([node]) : session.evaluate(node)
      if (value && is('block', value)) invokeBlock(session, value)
    }
    session.shell.maybeRun(() => session.collect(() => inScope(session, run)))
  }
}

function runJump(session: PsSession, { keyword, value: written }: PsJump): void {
  const { onReturn, onExit, onThrow } = session.position
  const value = written ? valueOfStatement(session, written) : null
  if (keyword === 'return') session.emit(value)
  if (keyword === 'exit' || keyword === 'throw') session.shell.status = 'maybe'
  if (keyword !== 'break' && keyword !== 'continue')
    return { return: onReturn, exit: onExit, throw: onThrow }[keyword].jump()
  const label = session.text(value).toLowerCase()
  let { loop } = session.shell.context
  while (label && loop?.outer && loop.label !== label) loop = loop.outer
  ;(loop ? (keyword === 'break' ? loop.exit : loop.next) : onReturn).jump()
}
