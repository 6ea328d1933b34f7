import { type Invocation, templateOf } from '../analysis/index.ts'
import { textOf } from './call.ts'
import { branchBefore } from './checkout.ts'
import type { Scene } from './scene.ts'
import { withFacts } from './workspace.ts'

const ASKS_BRANCH = /^git (branch --show-current|rev-parse --abbrev-ref HEAD|symbolic-ref (-q )?--short HEAD)$/

/** What git prints for the two questions that scripts build paths and refspecs from. Neither needs a process. */
export function outputOf(invocation: Invocation, scene: Scene): string | undefined {
  const [call] = invocation.program === 'git' ? scene.callsOf(invocation) : []
  if (!call?.certain) return undefined
  const command = [call.name, ...call.args.map(templateOf)].join(' ')
  const line = (text: string | undefined) => (text === undefined || text === 'HEAD' ? undefined : `${text}\n`)
  if (command === 'git rev-parse --show-toplevel') return line(scene.repositoryOf(call)?.root)
  if (!ASKS_BRANCH.test(command)) return undefined
  return withFacts(
    () => line(textOf(branchBefore(call, scene))),
    () => undefined,
  )
}
