import { z } from 'zod'
import type { Remote } from '../../github/gh/remote.ts'
import { readThreads } from '../../github/read/threads.ts'
import { mergeBase, type Checkout } from '../../repo/snapshot/checkout.ts'
import type { Snapshot } from '../../repo/snapshot/types.ts'
import { readStances } from './approvals.ts'
import { needsTwoApprovals, POLICY_FILE, readPolicy, type Policy } from './policy.ts'
import { withReasons, type GateReport } from './report.ts'

const Commit = z.object({ sha: z.string().regex(/^[0-9a-f]{40,64}$/) })

export const PullRequest = z.object({ number: z.int().positive(), head: Commit })
export type PullRequest = z.infer<typeof PullRequest>

const Pull = PullRequest.extend({ base: Commit, draft: z.boolean(), user: z.object({ login: z.string() }) })

const CheckRun = z.object({
  id: z.number(),
  name: z.string(),
  conclusion: z.string().nullable(),
  app: z.object({ slug: z.string() }).nullable(),
})

const File = z.object({ filename: z.string(), previous_filename: z.string().optional() })

export interface Submission {
  readonly remote: Remote
  /** As the event that started the job describes it. */
  readonly pullRequest: PullRequest
}

/** Adds what GitHub knows of a pull request to the verdict on its review. It only reads. */
export async function judgePullRequest(
  checkout: Checkout,
  snapshot: Snapshot,
  report: GateReport,
  { remote, pullRequest: { number, head } }: Submission,
): Promise<GateReport> {
  const block = (reason: string) => withReasons(report, [reason])
  if (snapshot.scope !== 'commit') return block('A pull request needs a review of commits. Review it with a base.')

  const pull = await remote.get(Pull, `pulls/${number}`)
  if (head.sha !== snapshot.head || pull.head.sha !== snapshot.head) {
    return block(`The head of pull request #${number} is not the reviewed commit ${snapshot.head}.`)
  }
  if ((await mergeBase(checkout, pull.base.sha)) !== snapshot.base) {
    return block(`The review does not start at the merge base of pull request #${number}.`)
  }
  const policy = await readPolicy(checkout, pull.base.sha)
  if (!policy) return block(`The base commit has no ${POLICY_FILE}.`)

  const [failedChecks, threads, { approvers, objectors }, files] = await Promise.all([
    unmetChecks(remote, policy, head.sha),
    readThreads(remote, number),
    readStances(remote, number, pull.user.login, head.sha),
    remote.getAll(File, `pulls/${number}/files?per_page=100`),
  ])
  // GitHub stops listing at 3,000 files, and the snapshot leaves out the state folder.
  const paths = [
    ...files.flatMap(({ filename, previous_filename: previous = filename }) => [filename, previous]),
    ...snapshot.files.flatMap(({ path, oldPath }) => [path, oldPath]),
  ]
  const required = needsTwoApprovals(policy, pull.user.login, paths) ? 2 : report.requiredHumanApprovals
  const unresolved = threads.filter(({ isResolved }) => !isResolved).length
  const now = await remote.get(Pull, `pulls/${number}`)

  const reasons = [
    now.draft && 'The pull request is a draft.',
    ...failedChecks,
    unresolved > 0 && `Unresolved threads: ${unresolved}.`,
    objectors.length > 0 && `Changes are requested by ${objectors.join(', ')}.`,
    approvers.length < required && `Human approvals of this commit: ${approvers.length} of ${required}.`,
    (now.head.sha !== pull.head.sha || now.base.sha !== pull.base.sha) && 'The pull request changed while it was read.',
  ]
  return withReasons(
    { ...report, requiredHumanApprovals: required },
    reasons.filter((reason) => reason !== false),
  )
}

async function unmetChecks(remote: Remote, { requiredChecks }: Policy, commit: string): Promise<string[]> {
  const runs = await remote.getAll(CheckRun, `commits/${commit}/check-runs?per_page=100`, '.check_runs[]')
  const newestFirst = runs.toSorted((a, b) => b.id - a.id)
  return requiredChecks.flatMap(({ name, appSlug }) => {
    const run = newestFirst.find((candidate) => candidate.name === name && candidate.app?.slug === appSlug)
    if (run?.conclusion === 'success') return []
    return [`The required check "${name}" of ${appSlug}: ${run ? (run.conclusion ?? 'not finished') : 'missing'}.`]
  })
}
