import { quote } from '../../syntax/quote.ts'
import type { CommandHook, HookScope } from '../agents/agent.ts'
import { cureFor, launcherOf, MARK, type Copy } from './launcher.ts'

/**
 * For `grep -E`: an event whose command has the word git or gh, or that calls a worktree tool. Only the command counts,
 * since `npm install` must pass in a folder called git. A backslash stands in brackets, which fish leaves alone too.
 */
const NAMES_GIT = String.raw`"command": ?"(([^"\]|[\].)*([^"\[:alnum:]_]|[\].))?(git|gh)[^[:alnum:]_]|"tool_name": ?"[A-Za-z_]*orktree"`

export const hasPosixShell = (hook: CommandHook): boolean => process.platform !== 'win32' || hook.usesGitBash === true

/**
 * The command that an agent runs for each call. An agent takes a hook that cannot start for one with no objection, so
 * the command looks for gitkeel first, and without it blocks git and gh.
 */
export function hookCommand(agent: string, hook: CommandHook, scope: HookScope, copy: Copy): string {
  const args = scope === 'user' ? `${agent} --user` : agent
  if (!hasPosixShell(hook)) return `${launcherOf(copy)} ${args}`

  const cure = cureFor(copy, agent)
  const block = hook.dropsStandardError
    ? `echo ${quote(JSON.stringify(hook.reply({ decision: 'deny', reason: cure })))}`
    : `echo "${cure}" >&2; exit 2`
  const file = copy.isProjects ? `"$1/${copy.path}"` : '"$1"'
  const script = [
    `start() { [ -f ${file} ] && command -v node >/dev/null && exec node ${file} ${args}; }`,
    ...(copy.isProjects ? searchOfProject(hook) : [`start ${quote(copy.path)}`]),
    `if grep -Eq ${quote(NAMES_GIT)}; then ${block}; fi`,
  ].join('; ')
  return (hook.usesLoginShell ? `exec sh -c ${quote(script)}` : script) + MARK
}

/** An agent's own worktree has no node_modules, so the main checkout comes last. Git starts only if it has to. */
const searchOfProject = ({ projectFolder }: CommandHook): string[] => [
  ...(projectFolder ? [`cd ${projectFolder}`] : []),
  'start "$PWD"',
  'start "$(git rev-parse --show-toplevel 2>/dev/null)"',
  'start "$(git rev-parse --git-common-dir 2>/dev/null)/.."',
]
