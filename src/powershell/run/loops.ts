import { type Answer, answerOf } from '../../analysis/answer.ts'
import { inLoop, repeat } from '../../analysis/run/loops.ts'
import type { PsForeach, PsLoop, PsSwitch } from '../syntax/nodes.ts'
import { decide, goOnIf, valueOfStatement } from './conditions.ts'
import { isEqual } from './operators.ts'
import { isLike, isMatch } from './patterns.ts'
import { invokeBlock } from './script-blocks.ts'
import { forEachItem } from './iteration.ts'
import type { PsSession } from './session.ts'
import { ANY_LINES, is, itemsOf, type PsValue, truthOf, unwrap } from './values.ts'
import { withVariable, writeVariable } from './variables.ts'

export function runLoop(session: PsSession, node: PsLoop): void {
  const { keyword, initial, condition, update, body } = node
  const testsFirst = keyword === 'while' || keyword === 'for'
  if (initial) session.run([initial])
  inLoop(session.shell, node.label, ({ exit, next }) =>
    repeat(session.shell, node, exit, () => {
      if (testsFirst && condition) decide(session, condition, 'yes').leadTo(exit)
      session.run(body)
      next.merge()
      if (update) session.run([update])
      if (!testsFirst) decide(session, condition!, keyword === 'do-until' ? 'no' : 'yes').leadTo(exit)
    }),
  )
}

export function runForeach(session: PsSession, node: PsForeach): void {
  const items = itemsOf(valueOfStatement(session, node.items))
  inLoop(session.shell, node.label, ({ next }) =>
    forEachItem(session, node, items, (item) => {
      writeVariable(session, node.variable.name, item)
      session.run(node.body)
      next.merge()
    }),
  )
}

/** Every clause that fits runs, and `default` when none does. */
export function runSwitch(session: PsSession, node: PsSwitch): void {
  const { shell } = session
  const has = (letter: string) => node.flags.some((flag) => flag.startsWith(letter))
  const subject = valueOfStatement(session, node.subject)
  const isDefault = ({ pattern }: PsSwitch['clauses'][number]) =>
    pattern.kind === 'text' && pattern.bare && pattern.value.toLowerCase() === 'default'

  function fits(item: PsValue, pattern: PsValue): Answer {
    if (is('block', pattern)) return truthOf(unwrap(session.collect(() => invokeBlock(session, pattern))))
    const texts = [session.text(item), session.text(pattern)] as const
    const test = has('r') ? isMatch : has('w') ? isLike : undefined
    return test ? test(...texts, shell.budget, has('c')) : isEqual(session, ...texts, has('c'))
  }

  function runClauses(item: PsValue): void {
    const answers = new Set<Answer>()
    for (const clause of node.clauses.toSorted((a, b) => Number(isDefault(a)) - Number(isDefault(b)))) {
      const noneFits = answers.has('maybe') && !answers.has('yes') ? 'maybe' : answerOf(!answers.has('yes'))
      const answer = isDefault(clause) ? noneFits : fits(item, session.evaluate(clause.pattern))
      const skipped = shell.joinPoint()
      answers.add(answer)
      goOnIf(session, answer, skipped)
      session.run(clause.body)
      skipped.merge()
    }
  }

  inLoop(session.shell, node.label, ({ next }) =>
    forEachItem(session, node, has('f') ? [ANY_LINES] : subject === null ? [null] : itemsOf(subject), (item) =>
      withVariable(session, '_', item, () => {
        runClauses(item)
        next.merge()
      }),
    ),
  )
}
