import { z } from 'zod'
import { Quote, type Presented } from '../findings/finding.ts'
import { collapse } from '../findings/identity.ts'
import { rate } from '../statistics.ts'

const Text = z.string().trim().min(1)
const CommitId = z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/, 'Expected a full commit id')

const Line = z.int().positive()

/** A known defect. It is placed by the text of its line, or by a range of lines, as public benchmarks do. */
export const Label = z
  .strictObject({
    bugId: Text,
    file: Text,
    anchor: Text.optional(),
    lines: z.tuple([Line, Line]).optional(),
    side: Quote.shape.side.optional(),
    kind: Text.optional(),
    classOfBug: Text.optional(),
  })
  .refine(({ anchor, lines }) => anchor !== undefined || lines !== undefined, 'Expected an anchor or lines')
type Label = z.infer<typeof Label>

/** A commit with its known defects. One with none is a clean control. */
export const EvalCase = z.strictObject({ id: Text, sha: CommitId, base: CommitId, expected: z.array(Label) })
export type EvalCase = z.infer<typeof EvalCase>

const Count = z.int().nonnegative()

/** `located` counts the defects whose line was reported, under whatever kind and class. */
export const Tally = z.object({ expected: Count, reported: Count, hits: Count, located: Count })
export type Tally = z.infer<typeof Tally>

/** A finding covers its own line, and the lines that its suggestion replaces. */
function overlaps({ lines, side = 'after' }: Label, finding: Presented): boolean {
  if (!lines) return false
  const reaches = (first: number, last: number) => Math.min(...lines) <= last && first <= Math.max(...lines)
  const { line, suggestion } = finding
  if (side === finding.side && reaches(line, line)) return true
  return side === 'after' && suggestion !== undefined && reaches(suggestion.startLine, suggestion.endLine)
}

const atLine = (label: Label, finding: Presented): boolean =>
  label.file === finding.file &&
  ((label.anchor !== undefined && collapse(label.anchor) === collapse(finding.anchor)) || overlaps(label, finding))

const exactly = (label: Label, finding: Presented): boolean =>
  atLine(label, finding) &&
  (['kind', 'classOfBug'] as const).every((field) => label[field] === undefined || label[field] === finding[field])

/** The most pairs of one label and one finding. A label gives its finding up to another when it has a second choice. */
function countPairs(labels: readonly Label[], findings: readonly Presented[], fits: typeof atLine): number {
  const owners = new Map<Presented, Label>()
  const pair = (label: Label, tried: Set<Presented>): boolean =>
    findings.some((finding) => {
      if (tried.has(finding) || !fits(label, finding)) return false
      const owner = owners.get(finding)
      const isFree = !owner || pair(owner, tried.add(finding))
      if (isFree) owners.set(finding, label)
      return isFree
    })
  return labels.filter((label) => pair(label, new Set())).length
}

export const tallyOf = (labels: readonly Label[], findings: readonly Presented[]): Tally => ({
  expected: labels.length,
  reported: findings.length,
  hits: countPairs(labels, findings, exactly),
  located: countPairs(labels, findings, atLine),
})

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
