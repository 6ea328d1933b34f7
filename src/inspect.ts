import { normalizePath, valueOf } from './analysis/index.ts'
import { completeSettings } from './config/read-settings.ts'
import { type Conventions, NO_CONVENTIONS } from './guard/conventions.ts'
import { type Examination, examine, type JudgeOptions, needsJudging } from './guard/judge.ts'
import { isProtected, protectedPatterns } from './guard/policy.ts'
import type { GuardSettings } from './guard/settings.ts'
import { frontEnds } from './guard/shells.ts'
import type { Verdict } from './guard/verdict.ts'
import './syntax/load-node.ts'
import { homeDirectory } from './repo/system.ts'
import { quote } from './syntax/quote.ts'
import { projectRulesFor } from './repo/project-rules.ts'
import { DiskWorkspace } from './repo/workspace.ts'

export interface InspectOptions extends Pick<
  JudgeOptions,
  'locale' | 'shell' | 'terminal' | 'rules' | 'commitOnlyWhereAdopted'
> {
  /** The directory in which the command would start. */
  readonly cwd: string
  /** Settings, by the names that they have in DSH. Those left out keep their defaults. */
  readonly config?: Partial<GuardSettings>
}

/** Judges what `command` would do in `cwd`. It never runs the command, and throws only for wrong arguments. */
export function inspect(command: string, options: InspectOptions): Verdict {
  return examineOnDisk(command, options).verdict
}

/** `inspect`, with what the analysis found. */
export function examineOnDisk(command: string, options: InspectOptions, unfiltered = false): Examination {
  if (typeof command !== 'string') throw new TypeError(`The command must be a string: got ${typeof command}`)
  if (typeof options?.cwd !== 'string') throw new TypeError('The option "cwd" must be the path of a directory')
  const surroundings = () => ({ workspace: new DiskWorkspace(), cwd: absolute(options.cwd), home: homeDirectory() })
  return examine(command, judgeOptions(command, options, unfiltered), surroundings)
}

/** False when `inspect` would allow the command without analysing it. It starts no process. */
export const needsInspecting = (command: string, options: InspectOptions): boolean =>
  needsJudging(command, judgeOptions(command, options))

function judgeOptions(command: string, options: InspectOptions, unfiltered = false): JudgeOptions {
  const { config, locale, shell, terminal, rules, commitOnlyWhereAdopted } = options
  if (shell !== undefined && !Object.hasOwn(frontEnds, shell)) {
    throw new TypeError(`The option "shell" must be one of ${Object.keys(frontEnds).join(', ')}`)
  }
  const settings = completeSettings(config)
  const projectRules = projectRulesFor(command, absolute(options.cwd), homeDirectory)
  return { settings, projectRules, locale, shell, terminal, rules, commitOnlyWhereAdopted, unfiltered }
}

/** Judges a pull request that a tool is about to open, as the rule `pr` would judge the command. */
export function inspectPullRequest(pull: { title: string; body: string }, options: InspectOptions): Verdict {
  return inspect(`gh pr create --title ${quote(pull.title)} --body ${quote(pull.body)}`, options)
}

/** Judges the text of the file that git hands to a `commit-msg` hook, and not what the commit holds. */
export function inspectCommitMessage(text: string, options: InspectOptions): Verdict {
  return inspect(`git commit --only --allow-empty --cleanup=strip --file=- <<< ${quote(text)}`, options)
}

/** The conventions of the repository that holds `cwd`. */
export function conventionsAt(cwd: string): Conventions {
  const workspace = new DiskWorkspace()
  const repository = workspace.repositoryAt({ directory: absolute(cwd) })
  return repository ? workspace.conventionsOf(repository) : NO_CONVENTIONS
}

/** By the user's settings or the project's file. While either list cannot be read, every branch is protected. */
export function isProtectedBranch(name: string, { cwd, config }: Pick<InspectOptions, 'cwd' | 'config'>): boolean {
  const conventions = conventionsAt(cwd)
  const settings = completeSettings(config)
  if (conventions.protectionUnreadable || settings.protectionProblems) return true
  return isProtected(valueOf(name), protectedPatterns(settings, conventions)) === 'yes'
}

/** `process.cwd()` throws once its folder is removed, so it is asked only for a relative path. */
function absolute(cwd: string): string {
  // On Windows, `/c/x` has its meaning only under a directory with a drive.
  const isAbsolute = process.platform === 'win32' ? /^[a-z]:[\\/]/i : /^\//
  return isAbsolute.test(cwd) ? normalizePath(cwd) : normalizePath(cwd, process.cwd())
}
