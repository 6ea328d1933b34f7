import { withSlashes } from '../../repo/system.ts'
import { quote } from '../../syntax/quote.ts'
import type { CommandHook, HookScope } from '../agents/agent.ts'
import { cureFor, launcherOf, MARK, type Copy } from './launcher.ts'

/**
 * For `grep -E`: an event whose command has the word git or gh, or that calls a worktree tool. Only the command counts,
 * since `npm install` must pass in a folder called git. A backslash stands in brackets, which fish leaves alone too.
 */
const NAMES_GIT = String.raw`"command": ?"(([^"\]|[\].)*([^"\[:alnum:]_]|[\].))?(git|gh)[^[:alnum:]_]|"tool_name": ?"[A-Za-z_]*orktree"`

/** 2 is a denial, and death by a signal counts as one. After anything else gitkeel did not start, and read nothing. */
const END_ON_ANSWER = 'case $? in 0) exit 0;; 2|1[3-9]?) exit 2;; esac'

export const hasPosixShell = (hook: CommandHook): boolean => process.platform !== 'win32' || hook.usesGitBash === true

/**
 * The command that an agent runs for each call. An agent takes a hook that cannot start for one with no objection, so
 * where gitkeel is missing or damaged, or Node too old, the command itself blocks git and gh.
 */
export function hookCommand(agent: string, hook: CommandHook, scope: HookScope, copy: Copy): string {
  const args = scope === 'user' ? `${agent} --user` : agent
  if (!hasPosixShell(hook)) return `${launcherOf(copy)} ${args}`

  const cure = cureFor(copy, agent)
  const block = hook.dropsStandardError
    ? `echo ${quote(JSON.stringify(hook.reply({ decision: 'deny', reason: cure })))}`
    : `echo "${cure}" >&2; exit 2`
  const script = [
    `run() { command -v "$1" >/dev/null && "$@" ${args}; ${END_ON_ANSWER}; }`,
    ...(copy.isProjects ? searchOfProject(hook, copy) : searchOfMachine(copy)),
    `if grep -Eq ${quote(NAMES_GIT)}; then ${block}; fi`,
  ].join('; ')
  return (hook.usesLoginShell ? `exec sh -c ${quote(script)}` : script) + MARK
}

/** The Node that installed gitkeel comes first, since a project may put an older one on PATH. */
const searchOfMachine = ({ path }: Copy): string[] => [
  `start() { [ -f "$1" ] || return 0; run ${quote(withSlashes(process.execPath))} "$1"; run node "$1"; }`,
  `start ${quote(path)}`,
]

/** An agent's own worktree has no node_modules, so the main checkout comes last. Git starts only if it has to. */
const searchOfProject = ({ projectFolder }: CommandHook, { path }: Copy): string[] => [
  `start() { [ -f "$1/${path}" ] && run node "$1/${path}"; }`,
  ...(projectFolder ? [`cd ${projectFolder}`] : []),
  'start "$PWD"',
  'start "$(git rev-parse --show-toplevel 2>/dev/null)"',
  'start "$(git rev-parse --git-common-dir 2>/dev/null)/.."',
]
