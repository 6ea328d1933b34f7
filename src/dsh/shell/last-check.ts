import { checkForGitBash, type GitBashCheck } from '../../git-bash/check.ts'

let last: { readonly command: string; readonly check: GitBashCheck } | undefined

/** A command is checked for denials before approval and for rewrites after it. One parse serves both. */
export function checkOnce(command: string): GitBashCheck {
  if (last?.command !== command) last = { command, check: checkForGitBash(command) }
  return last.check
}
