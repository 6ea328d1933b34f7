// The one way into the guard, for the hook, DSH, the settings page, `check` and `lint`.
import { LIMITS, type Resolution } from '../analysis/index.ts'
import { textOf } from '../git/call.ts'
import { GitContext } from '../git/git-context.ts'
import { outputOf } from '../git/outputs.ts'
import { isGuarded } from '../git/programs.ts'
import { maskCommand } from '../secrets/scan.ts'
import type { Script } from '../syntax/nodes/index.ts'
import { hasWindowsLineEnds, withoutCarriageReturns } from '../text/line-ends.ts'
import type { Locale } from '../text/message.ts'
import { type CustomRule, ruleFrom } from './custom-rule.ts'
import { findingsOf } from './findings.ts'
import { type GuardPolicy, type RuleHit, RuleRunner } from './rule-runner.ts'
import { type RuleSet, ruleSetWith } from './rule-set.ts'
import type { Rule } from './rule.ts'
import { ProjectScripts, withoutScriptText } from './scripts.ts'
import { frontEnds, type ShellName } from './shells.ts'
import { namesGuardedProgram } from './unparsed.ts'
import { type Verdict, verdictOf } from './verdict.ts'
import { shorten } from './wording.ts'

export interface JudgeOptions extends GuardPolicy {
  /** The language of the findings. English unless given. */
  readonly locale?: Locale
  /** Bash unless given. */
  readonly shell?: ShellName
  /** The text is typed into a terminal, which ends a line at each carriage return and may supply input later. */
  readonly terminal?: boolean
  /** Rules of your own, from `defineRule`. */
  readonly rules?: readonly Rule[]
  /** The `customRules` of the projects that the command is in. */
  readonly projectRules?: readonly CustomRule[]
  /** Where the command starts, normalised. */
  readonly cwd?: string
  readonly home?: string
  /** Skips the prefilter, so that the resolution lists every invocation. The verdict is the same. */
  readonly unfiltered?: boolean
  /** The command's tree, for a caller that has parsed it already. */
  readonly script?: Script
}

export interface Examination {
  readonly verdict: Verdict
  /** Absent when the command was not analysed. */
  readonly resolution?: Resolution
  /** A rule asked about a repository, so the verdict may differ in another. */
  readonly dependsOnRepository?: boolean
}

type Surroundings = Pick<JudgeOptions, 'workspace' | 'cwd' | 'home'>

interface Given {
  readonly script: Script | undefined
  readonly scripts: ProjectScripts | undefined
}

const LAUNCHERS = { has: isGuarded }

/**
 * With no workspace it reads nothing, so it runs in a browser too.
 * Most commands are judged in less time than it takes to find the surroundings, so those can be given as a function.
 */
export function examine(command: string, options: JudgeOptions, surroundings?: () => Surroundings): Examination {
  const rules = rulesOf(options, command)
  try {
    const script = options.unfiltered ? undefined : prefilter(command, options)
    if (script === false) return { verdict: verdictOf([]) }
    const whole = { ...options, ...surroundings?.() }
    return hasLineEndsToMap(command, options)
      ? examineWithCarriageReturns(command, whole)
      : examineText(command, whole, script)
  } catch (error) {
    return { verdict: afterInternalError(error, command, namesGuardedProgram(command, rules), options.locale ?? 'en') }
  }
}

export const judge = (command: string, options: JudgeOptions): Verdict => examine(command, options).verdict

/** False when `judge` would allow the command without analysing it, whatever its surroundings. */
export const needsJudging = (command: string, options: JudgeOptions): boolean => prefilter(command, options) !== false

/** False when no rule can be about the command. Otherwise its tree, if one was built. */
function prefilter(command: string, options: JudgeOptions): Script | undefined | false {
  if (!options.settings.enforce) return false
  if (command.length > LIMITS.size || hasLineEndsToMap(command, options)) return undefined
  const script = options.script ?? frontEndOf(options).parse?.(command)
  return script && rulesOf(options, command).mayConcern(script) && script
}

/** Of two rules with one id the later stands, so a project cannot replace the user's. */
function rulesOf({ projectRules = [], settings, rules }: JudgeOptions, command: string): RuleSet {
  if (projectRules.length + settings.customRules.length === 0) return ruleSetWith(rules, command)
  return ruleSetWith([...[...projectRules, ...settings.customRules].map(ruleFrom), ...(rules ?? [])], command)
}

const frontEndOf = ({ shell = 'bash' }: JudgeOptions) => frontEnds[shell]()

const hasLineEndsToMap = (command: string, { terminal }: JudgeOptions): boolean =>
  command.length <= LIMITS.size && (terminal ? command.includes('\r') : hasWindowsLineEnds(command))

/** A terminal and Git Bash read CRLF as a line end. Other shells do not, but that is still what the writer meant. */
function examineWithCarriageReturns(command: string, options: JudgeOptions): Examination {
  const { text, restore } = withoutCarriageReturns(command)
  const examination = examineText(text.replace(options.terminal ? /\r/g : /\r$/, '\n'), options)
  const withFindings = (findings: Verdict['findings']) => ({
    ...examination,
    verdict: { ...examination.verdict, ...verdictOf(findings) },
  })
  const { findings } = examination.verdict
  if (findings.length > 0 || !command.includes('\\\r')) return withFindings(findings.map(restore))
  // Where the backslash escapes the carriage return instead, the next line is a command of its own.
  const startsLine = (offset: number) => /\\\r\n?\s*$/.test(command.slice(Math.max(0, offset - 256), offset))
  const hidden = runRules(command, options).hits.filter(([hit]) => startsLine(hit?.call?.invocation.start ?? 0))
  return withFindings(present(hidden, command, options))
}

function examineText(source: string, options: JudgeOptions, script?: Script): Examination {
  const { hits, problems, resolution, dependsOnRepository } = runRules(source, options, script)
  const verdict = verdictOf(hits.length > 0 ? present(hits, source, options) : [])
  const warnings = [...problems].map((problem) => problem[options.locale ?? 'en'])
  return { resolution, dependsOnRepository, verdict: warnings.length > 0 ? { ...verdict, warnings } : verdict }
}

/** The hits come grouped by call. */
function runRules(source: string, options: JudgeOptions, script?: Script) {
  const { workspace, cwd, storedCode } = options
  const scripts = workspace && cwd !== undefined && !storedCode ? new ProjectScripts(workspace, cwd) : undefined
  const run = (scripts?: ProjectScripts) => {
    const first = runRulesOnce(source, options, { script, scripts }, false)
    return first.wantsListings ? runRulesOnce(source, options, { script, scripts }, true) : first
  }
  const whole = run(scripts)
  if (!whole.resolution.exceeded || !scripts?.wasOpened) return whole
  // A script that is too much to follow is no fault of the command, which is then judged on its own.
  const alone = run()
  return { ...alone, hits: [...whole.hits.filter(([hit]) => hit!.call?.invocation.origin), ...alone.hits] }
}

function runRulesOnce(source: string, options: JudgeOptions, { script, scripts }: Given, withListings: boolean) {
  const { workspace, cwd, home, terminal, storedCode, unfiltered } = options
  const frontEnd = frontEndOf(options)
  const rules = rulesOf(options, source)
  // Nothing is fed to the standard input of an agent's tool call.
  const git = new GitContext({ source, workspace, cwd, home, withoutInput: !terminal && !storedCode, withListings })
  const resolution = frontEnd.resolve(source, {
    cwd,
    home,
    script,
    scripts,
    programs: unfiltered ? undefined : rules.programs,
    uncalledFunctions: storedCode,
    readFile: (path) => workspace?.readFile(path),
    launchers: LAUNCHERS,
    launches: (invocation) => git.launches(invocation),
    entriesOf: (folder) => git.listings.entriesOf(folder),
    outputOf: (invocation) => outputOf(invocation, git),
  })
  git.complete(resolution.invocations)
  const runner = new RuleRunner(rules, git, { source, frontEnd }, options)
  const unparsed = runner.runOnUnparsed(withoutScriptText(resolution), frontEnd.title)
  const onCalls = runner.runOnCalls(resolution)
  const hits = [...(scripts?.weigh(onCalls, git, resolution) ?? onCalls), ...unparsed.map((hit) => [hit])]
  const wantsListings = git.listings.isWanted && workspace !== undefined
  return { hits, problems: runner.problems, resolution, dependsOnRepository: git.askedAboutRepository, wantsListings }
}

function present(hits: readonly (readonly RuleHit[])[], source: string, options: JudgeOptions) {
  return findingsOf(hits, {
    source,
    frontEnd: frontEndOf(options),
    settings: options.settings,
    locale: options.locale ?? 'en',
    hitsOf: (fix, { invocation }) => runRules(fix, { ...options, cwd: textOf(invocation.cwd) ?? options.cwd }).hits,
  })
}

/** A fault in the guard must neither let a guarded program through nor stop an agent's other work. */
export function afterInternalError(error: unknown, command: string, isAtStake: boolean, locale: Locale): Verdict {
  const internalError = maskCommand(error instanceof Error ? (error.stack ?? error.message) : String(error))
  if (!isAtStake) return { ...verdictOf([]), internalError }
  const cause = shorten(String(error), 200)
  const message = {
    en: `The guard failed while judging this command (${cause}). Try a simpler form, or give it to the user to run.`,
    zh: `守卫在检查此命令时出错（${cause}）。请改用更简单的写法，或交给用户执行。`,
  }[locale]
  const span = { start: 0, end: command.length, excerpt: shorten(command), words: '' }
  return { ...verdictOf([{ rule: 'internal-error', decision: 'deny', message, ...span }]), internalError }
}
