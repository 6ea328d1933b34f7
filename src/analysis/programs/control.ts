import { type Answer, answerOf } from '../answer.ts'
import { parseNumber, truthOf } from '../expand/arithmetic.ts'
import { calculatorOf } from '../expand/words.ts'
import { evaluateArguments } from '../run/conditions.ts'
import type { JoinPoint } from '../state/join-point.ts'
import { templateOf } from '../value.ts'
import type { Model, Models, ProgramRun } from './model.ts'

export const CONTROL_BUILTINS: Models = {
  ':': () => 'yes',
  true: () => 'yes',
  false: () => 'no',
  test: ({ shell, args }) => evaluateArguments(shell, args),
  '[': ({ shell, args }) => evaluateArguments(shell, args.slice(0, -1)),
  let: ({ shell, args }) => truthOf(args.map((each) => calculatorOf(shell).evaluateText(templateOf(each))).at(-1) ?? 0),
  exit: (run) => leave(run, run.shell.context.subshell.exit),
  return: (run) => leave(run, run.shell.context.frame?.exit),
  break: leaveLoop('exit'),
  continue: leaveLoop('next'),
}

function leave({ shell, args: [code] }: ProgramRun, target: JoinPoint | undefined): Answer | void {
  if (!target) return 'no'
  if (code) shell.status = code.kind === 'known' ? answerOf(code.text === '0') : 'maybe'
  target.jump()
}

function leaveLoop(way: 'exit' | 'next'): Model {
  return ({ shell, args: [count] }) => {
    const levels = count ? parseNumber(templateOf(count)) : 1
    let { loop } = shell.context
    shell.status = 'yes'
    for (let level = 1; loop?.outer && !(level >= levels); level++, loop = loop.outer) {
      if (Number.isNaN(levels)) loop[way].arrive()
    }
    loop?.[way].jump()
  }
}
