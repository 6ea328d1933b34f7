import { z } from 'zod'
import { listFirst } from '../../text/clip.ts'

const MAX_NAMED = 10

const checkRun = z.object({
  __typename: z.literal('CheckRun'),
  name: z.string(),
  workflowName: z.string(),
  status: z.string(),
  // Empty, not null, until the run completes.
  conclusion: z.string(),
  startedAt: z.string(),
  completedAt: z.string(),
  detailsUrl: z.string(),
})
const statusContext = z.object({
  __typename: z.literal('StatusContext'),
  context: z.string(),
  state: z.string(),
  targetUrl: z.string(),
})
type CheckRun = z.infer<typeof checkRun>
type StatusContext = z.infer<typeof statusContext>

export interface PullCheck {
  /** `WORKFLOW / JOB`, or the name of a status. */
  readonly name: string
  readonly state: 'passed' | 'pending' | 'failed'
  /** GitHub's own word, such as `CANCELLED` or `IN_PROGRESS`. */
  readonly result: string
  readonly url: string
}

/** Reads gh's `statusCheckRollup`. The exit status of `gh pr checks` is no use: it calls a cancelled run a success. */
export const checkRollup = z
  .array(z.discriminatedUnion('__typename', [checkRun, statusContext]))
  .nullable()
  .transform((rollup): PullCheck[] => [
    ...currentRuns((rollup ?? []).filter((item) => item.__typename === 'CheckRun')).map(checkOfRun),
    ...(rollup ?? []).filter((item) => item.__typename === 'StatusContext').map(checkOfStatus),
  ])

export function stateOf(checks: readonly PullCheck[]): PullCheck['state'] | 'none' {
  const worstFirst = ['failed', 'pending', 'passed'] as const
  return worstFirst.find((state) => checks.some((check) => check.state === state)) ?? 'none'
}

/** The checks in one state. A workflow chooses their names, so they are quoted as data. */
export function namesOf(checks: readonly PullCheck[], state: PullCheck['state']): string {
  const names = checks.filter((check) => check.state === state).map((check) => JSON.stringify(check.name))
  return listFirst(names, MAX_NAMED)
}

/** The ids of an Actions check. Other services keep their logs and their reruns behind the check's URL. */
export function actionsJobOf({ url }: PullCheck): { run: string; job: string } | undefined {
  const [, run, job] = /\/actions\/runs\/(\d+)\/job\/(\d+)$/.exec(url) ?? []
  return run && job ? { run, job } : undefined
}

function checkOfRun({ name, workflowName, status, conclusion, detailsUrl: url }: CheckRun): PullCheck {
  const label = workflowName ? `${workflowName} / ${name}` : name
  if (status !== 'COMPLETED') return { name: label, state: 'pending', result: status, url }
  const passed = ['SUCCESS', 'NEUTRAL', 'SKIPPED'].includes(conclusion)
  return { name: label, state: passed ? 'passed' : 'failed', result: conclusion, url }
}

function checkOfStatus({ context: name, state: result, targetUrl: url }: StatusContext): PullCheck {
  if (result === 'PENDING' || result === 'EXPECTED') return { name, state: 'pending', result, url }
  return { name, state: result === 'SUCCESS' ? 'passed' : 'failed', result, url }
}

/**
 * Drops each run that a later run of the same job replaced. Runs that overlap in time both count: a workflow
 * that starts on `push` and on `pull_request` runs twice, and one's success does not undo the other's failure.
 */
function currentRuns(runs: readonly CheckRun[]): CheckRun[] {
  const jobOf = (run: CheckRun) => `${run.workflowName}\n${run.name}`
  const newest = new Map(runs.toSorted((a, b) => startOf(a) - startOf(b)).map((run) => [jobOf(run), run]))
  return runs.filter((run) => {
    const latest = newest.get(jobOf(run))!
    if (run === latest || run.status !== 'COMPLETED') return true
    return run.conclusion !== 'CANCELLED' && Date.parse(run.completedAt) > startOf(latest)
  })
}

/** gh dates a run that has not started to the year 1, although it is the newest of all. */
function startOf(run: CheckRun): number {
  const start = Date.parse(run.startedAt)
  return start < 0 && run.status !== 'COMPLETED' ? Number.MAX_SAFE_INTEGER : start
}
