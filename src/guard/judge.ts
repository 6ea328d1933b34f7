import { LIMITS, resolve } from '../analysis/index.ts'
import { textOf } from '../git/call.ts'
import { outputOf } from '../git/outputs.ts'
import { GitContext } from '../git/git-context.ts'
import type { Script } from '../syntax/nodes/index.ts'
import { parse } from '../syntax/parse.ts'
import type { Locale } from '../text/message.ts'
import { findingsOf } from './findings.ts'
import { type RuleHit, RuleRunner, type Policy } from './rule-runner.ts'
import { hasWindowsLineEnds, normalizeLineEnds } from './line-endings.ts'
import { ruleSetWith } from './rule-set.ts'
import type { Rule } from './rule.ts'
import { type Verdict, verdictOf } from './verdict.ts'
import { shorten } from './wording.ts'

export interface JudgeOptions extends Policy {
  /** The language of the findings. English unless given. */
  readonly locale?: Locale
  /** PowerShell is not parsed: only the rule `worktree` applies to it. */
  readonly shell?: 'bash' | 'pwsh'
  /** The text is typed into a terminal, which ends a line at each carriage return. */
  readonly terminal?: boolean
  /** Nothing is fed to the command's standard input, as in an agent's tool call. */
  readonly withoutInput?: boolean
  /** Rules of your own, from `defineRule`. */
  readonly rules?: readonly Rule[]
  /** Where the command starts, normalised. */
  readonly cwd?: string
  readonly home?: string
  /** Stands in for the analysis, for a caller that widens it or keeps its result. */
  readonly resolve?: typeof resolve
}

export type Surroundings = Pick<JudgeOptions, 'workspace' | 'cwd' | 'home'>

/**
 * Judges a command. With no workspace it reads nothing, so it runs in a browser too.
 * Most commands are judged in less time than it takes to find the surroundings, so those can be given as a function.
 */
export function judge(command: string, options: JudgeOptions, surroundings?: () => Surroundings): Verdict {
  if (!options.settings.enforce) return verdictOf([])
  try {
    const fits = command.length <= LIMITS.size
    const plain = !fits || (options.terminal ? !command.includes('\r') : !hasWindowsLineEnds(command))
    const screened = fits && plain && !options.resolve && options.shell !== 'pwsh'
    const script = screened ? parse(command) : undefined
    if (script && !ruleSetWith(options.rules).mayConcern(script)) return verdictOf([])
    const whole = { ...options, ...surroundings?.() }
    return plain ? judgeText(command, whole, script) : judgeWithCarriageReturns(command, whole)
  } catch (error) {
    return afterInternalError(command, error, options.locale ?? 'en')
  }
}

/** A terminal and Git Bash read CRLF as a line end. Other shells do not, but that is still what the writer meant. */
function judgeWithCarriageReturns(command: string, options: JudgeOptions): Verdict {
  const { text, restore } = normalizeLineEnds(command, options.terminal ?? false)
  const verdict = judgeText(text, options)
  if (verdict.decision !== 'allow') return { ...verdict, findings: verdict.findings.map(restore) }
  if (!command.includes('\\\r')) return verdict
  // Where the backslash escapes the carriage return instead, the next line is a command of its own.
  const startsLine = (offset: number) => /\\\r\n?\s*$/.test(command.slice(Math.max(0, offset - 256), offset))
  const hidden = findBreaches(command, options).groups.filter(([breach]) =>
    startsLine(breach?.call?.invocation.start ?? 0),
  )
  return { ...verdict, ...verdictOf(present(hidden, command, options)) }
}

function judgeText(source: string, options: JudgeOptions, script?: Script): Verdict {
  const { groups, problems } = findBreaches(source, options, script)
  const verdict = verdictOf(groups.length > 0 ? present(groups, source, options) : [])
  if (problems.size === 0) return verdict
  return { ...verdict, warnings: [...problems].map((problem) => problem[options.locale ?? 'en']) }
}

function findBreaches(source: string, options: JudgeOptions, script?: Script) {
  const { workspace, cwd, home } = options
  const rules = ruleSetWith(options.rules)
  const git = new GitContext(workspace, cwd ?? '/', options.withoutInput)
  const inquiry = new RuleRunner(git, options)
  const apart = (breaches: RuleHit[]) => breaches.map((breach) => [breach])

  if (options.shell === 'pwsh') {
    const whole = { unreadable: [{ text: source, start: 0, end: source.length }], exceeded: undefined }
    const worktree = rules.rules.filter(({ id }) => id === 'worktree')
    return { groups: apart(inquiry.ofUnparsed(whole, worktree)), problems: inquiry.problems }
  }

  const resolution = (options.resolve ?? resolve)(source, {
    cwd,
    home,
    script,
    programs: rules.programs,
    readFile: (path) => workspace?.readFile(path),
    launches: (invocation) => git.launches(invocation),
    outputOf: (invocation) => outputOf(invocation, git),
  })
  git.complete(resolution.invocations)
  const groups = [...inquiry.ofCalls(resolution, rules), ...apart(inquiry.ofUnparsed(resolution, rules.rules))]
  return { groups, problems: inquiry.problems }
}

function present(groups: readonly (readonly RuleHit[])[], source: string, options: JudgeOptions) {
  return findingsOf(groups, {
    source,
    settings: options.settings,
    locale: options.locale ?? 'en',
    passes(fix, { invocation }) {
      const cwd = textOf(invocation.cwd) ?? options.cwd
      return findBreaches(fix, { ...options, cwd, resolve }).groups.length === 0
    },
  })
}

/** For when a text cannot be judged at all. */
export const namesGit = (text: string): boolean =>
  [text, text.replace(/['"\\]/g, '')].some((spelling) => /\b(git|gh)\b/i.test(spelling))

/** A fault of the guard's must neither wave git through nor stop an agent's other work. */
function afterInternalError(command: string, error: unknown, locale: Locale): Verdict {
  const internalError = error instanceof Error ? (error.stack ?? error.message) : String(error)
  if (!namesGit(command)) return { ...verdictOf([]), internalError }
  const cause = shorten(String(error), 200)
  const message = {
    en: `The guard failed while judging this command (${cause}). Try a simpler form, or give it to the user to run.`,
    zh: `守卫在检查此命令时出错（${cause}）。请改用更简单的写法，或交给用户执行。`,
  }[locale]
  const span = { start: 0, end: command.length, excerpt: shorten(command), words: '' }
  return { ...verdictOf([{ rule: 'internal-error', decision: 'deny', message, ...span }]), internalError }
}
