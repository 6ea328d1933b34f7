import { judge, type JudgeOptions } from '../guard/judge.ts'
import { defaultSettings, type GuardSettings } from '../guard/settings.ts'
import type { Verdict } from '../guard/verdict.ts'
import { quote } from '../syntax/quote.ts'

export interface InspectOptions extends Omit<JudgeOptions, 'settings'> {
  /** The directory in which the command would start. */
  readonly cwd: string
  readonly config?: Partial<GuardSettings>
}

/** Judges what `command` would do in `cwd`. It never runs the command. */
export function inspect(command: string, options: InspectOptions): Verdict {
  return judge(command, { ...options, settings: { ...defaultSettings, ...options.config } })
}

/** Judges a pull request that a tool is about to open, as the rule `pr` would judge the command. */
export function inspectPullRequest(pull: { title: string; body: string }, options: InspectOptions): Verdict {
  return inspect(`gh pr create --title ${quote(pull.title)} --body ${quote(pull.body)}`, options)
}

/** Judges the text of the file that git hands to a `commit-msg` hook. */
export function inspectCommitMessage(text: string, options: InspectOptions): Verdict {
  return inspect(`git commit --cleanup=strip -m ${quote(text)}`, options)
}
