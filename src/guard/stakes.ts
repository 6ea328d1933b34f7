import type { Finding, Verdict } from './verdict.ts'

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
