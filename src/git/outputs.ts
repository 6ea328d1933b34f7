import { type Invocation, templateOf } from '../analysis/index.ts'
import { textOf } from './call.ts'
import { branchBefore } from './checkout.ts'
import type { GitContext } from './git-context.ts'
import { ifAvailable } from './workspace.ts'

const ASKED_PROGRAMS = /^(git|fd|find|ls|rg)$/
const ASKS_BRANCH = /^git (branch --show-current|rev-parse --abbrev-ref HEAD|symbolic-ref (-q )?--short HEAD)$/
const ASKS_GIT_DIR = /^git rev-parse --(absolute-)?git-dir$/

/** What git prints for the questions that scripts build paths and refspecs from. */
export function outputOf(invocation: Invocation, git: GitContext): string | undefined {
  const [call] = ASKED_PROGRAMS.test(invocation.program ?? '') ? git.callsOf(invocation) : []
  if (!call?.certain) return undefined
  const command = [call.name, ...call.args.map(templateOf)].join(' ')
  const line = (text: string | undefined) => (text === undefined || text === 'HEAD' ? undefined : `${text}\n`)
  if (command === 'git rev-parse --show-toplevel') return line(git.repositoryOf(call)?.root)
  // Git may print it relative to the present directory, which names the same place.
  if (ASKS_GIT_DIR.test(command)) return line(git.repositoryOf(call)?.gitDir)
  if (!ASKS_BRANCH.test(command)) return git.listings.outputOf(call)
  return ifAvailable(() => line(textOf(branchBefore(call, git))))
}
