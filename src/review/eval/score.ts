import { z } from 'zod'
import type { Presented } from '../findings/finding.ts'
import { collapse } from '../findings/identity.ts'
import { rate } from '../statistics.ts'

const Text = z.string().trim().min(1)
const CommitId = z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/, 'Expected a full commit id')

export const Label = z.strictObject({ bugId: Text, file: Text, kind: Text, classOfBug: Text, anchor: Text })
type Label = z.infer<typeof Label>

/** A commit with its known defects. One with none is a clean control. */
export const EvalCase = z.strictObject({ id: Text, sha: CommitId, base: CommitId, expected: z.array(Label) })
export type EvalCase = z.infer<typeof EvalCase>

const Count = z.int().nonnegative()

/** `located` counts the defects whose line was reported, under whatever kind and class. */
export const Tally = z.object({ expected: Count, reported: Count, hits: Count, located: Count })
export type Tally = z.infer<typeof Tally>

const atLine = (label: Label, { file, anchor }: Presented): boolean =>
  label.file === file && collapse(label.anchor) === collapse(anchor)

const exactly = (label: Label, finding: Presented): boolean =>
  atLine(label, finding) && label.kind === finding.kind && label.classOfBug === finding.classOfBug

export function tallyOf(labels: readonly Label[], findings: readonly Presented[]): Tally {
  /** One to one: a finding that has matched one label is used up. */
  const matches = (fits: typeof atLine): number => {
    const unused = [...findings]
    return labels.filter((label) => {
      const index = unused.findIndex((finding) => fits(label, finding))
      return index !== -1 && unused.splice(index, 1).length > 0
    }).length
  }
  return { expected: labels.length, reported: findings.length, hits: matches(exactly), located: matches(atLine) }
}

export function scoreOf(tallies: readonly Tally[]) {
  const sum = (field: keyof Tally) => tallies.reduce((total, tally) => total + tally[field], 0)
  const clean = tallies.filter(({ expected }) => expected === 0)
  return {
    cases: tallies.length,
    recall: rate(sum('hits'), sum('expected')),
    recallByLine: rate(sum('located'), sum('expected')),
    precision: rate(sum('hits'), sum('reported')),
    cleanFalsePositiveRate: rate(clean.filter(({ reported }) => reported > 0).length, clean.length),
  }
}
