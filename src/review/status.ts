import { depthOf, type LedgerState, type Tracked } from './ledger/state.ts'
import { statusOf } from './pipeline/view.ts'
import { DISMISSALS, LENSES } from './scales.ts'
import { rankBy, rate } from './statistics.ts'

const SHOWN_RUNS = 10
const SHOWN_KINDS = 5
const DISPOSITIONS = ['open', 'fixed', ...DISMISSALS] as const

/** The record of all runs, or of those whose head starts with `head`. */
export function summarize(state: LedgerState, head = '') {
  const runs = [...state.runs.values()].filter((run) => (run.head ?? '').startsWith(head))
  const runIds = new Set(runs.map(({ runId }) => runId))
  const findings = [...state.findings.values()].filter((entry) => [...entry.runs].some((id) => runIds.has(id)))

  const dispositionOf = ({ fixed, finding }: Tracked) =>
    fixed ? 'fixed' : (state.dismissalOf(finding)?.disposition ?? 'open')
  const count = (list: readonly Tracked[], ...wanted: (typeof DISPOSITIONS)[number][]) =>
    list.filter((entry) => wanted.includes(dispositionOf(entry))).length
  const noiseOf = (list: readonly Tracked[]) =>
    rate(count(list, 'wrong', 'intentional'), list.length - count(list, 'open'))
  const byKind = new Map(rankBy(findings, ({ finding }) => finding.kind))

  return {
    totalRuns: runs.length,
    runs: runs.slice(-SHOWN_RUNS).map((run) => {
      const { runId, targetId, series, kind, round, calls, independent, receipts } = run
      const progress = { status: statusOf(run), calls, answers: run.answers.size, receipts }
      return { runId, targetId, head: run.head, series, kind, mode: depthOf(run), round, independent, ...progress }
    }),
    counts: Object.fromEntries(DISPOSITIONS.map((disposition) => [disposition, count(findings, disposition)])),
    noiseRate: noiseOf(findings),
    repeatRate: rate(findings.filter((entry) => entry.runs.size > 1).length, findings.length),
    topKinds: [...byKind].slice(0, SHOWN_KINDS).map(([kind, { length }]) => ({ kind, count: length })),
    noiseByLens: Object.fromEntries(LENSES.map((lens) => [lens, noiseOf(byKind.get(lens) ?? [])])),
  }
}
