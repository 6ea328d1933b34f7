import type { Span } from '../text/span.ts'

export type Decision = 'allow' | 'ask' | 'deny'

/** One violation. Its span covers the offending words in the command as it was given. */
export interface Finding extends Span {
  readonly rule: string
  readonly decision: 'ask' | 'deny'
  /** The harm and the way out, in the locale that was asked for. */
  readonly message: string
  /** The start of the offending text, on one line. */
  readonly excerpt: string
  /** The call, such as `git push --force`, without any message, path or address: safe to keep in a log. */
  readonly words: string
  /** The call as it should have been written, where there is one right way. */
  readonly fix?: string
  /** What the agent is told when the finding ends in a denial: the user's own text, or the default. */
  readonly guidance?: string
  /** An opaque id for each thing that would be lost, which changes when that thing does. The message may list fewer. */
  readonly stakes?: readonly string[]
}

export interface Verdict {
  /** The strictest decision among the findings. */
  readonly decision: Decision
  /** In the order in which the commands would run. */
  readonly findings: readonly Finding[]
  /** Convention files that the command needed and that could not be used, each with its path and the cause. */
  readonly warnings?: readonly string[]
  /** A fault in the guard itself, for the caller to log. */
  readonly internalError?: string
}

export function verdictOf(findings: readonly Finding[]): Verdict {
  if (findings.length === 0) return { decision: 'allow', findings }
  return { decision: findings.some((finding) => finding.decision === 'deny') ? 'deny' : 'ask', findings }
}

/** A rule that gives no ids is compared by its message, which names what it found. */
const stakesOf = ({ rule, start, end, stakes, message }: Finding): string[] =>
  (stakes ?? [message]).map((stake) => `${rule} ${start}-${end} ${stake}`)

/**
 * Whether a second verdict on the same command holds anything that the user did not approve in the first: a denial,
 * another finding, or more to lose. Work goes on while a question stands. Both verdicts must be in one language.
 */
export function raisesStakes(approved: Verdict, now: Verdict): boolean {
  const known = new Set(approved.findings.flatMap(stakesOf))
  return now.decision === 'deny' || now.findings.flatMap(stakesOf).some((stake) => !known.has(stake))
}
