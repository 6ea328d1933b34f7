import { z } from 'zod'
import type { Remote } from '../../github/gh/remote.ts'
import { readThreads } from '../../github/read/threads.ts'
import { mergeBase, type Checkout } from '../../repo/snapshot/checkout.ts'
import type { Snapshot } from '../../repo/snapshot/types.ts'
import { verbatim } from '../../text/failure.ts'
import type { Locale, Message } from '../../text/message.ts'
import { PullEnds } from '../post/pull.ts'
import { readStances } from './approvals.ts'
import { needsTwoApprovals, POLICY_FILE, readPolicy, type GatePolicy } from './policy.ts'
import { withReasons, type GateReport } from './report.ts'

export const PullRequest = PullEnds.pick({ head: true }).extend({ number: z.int().positive() })
export type PullRequest = z.infer<typeof PullRequest>

const Pull = PullEnds.extend({ draft: z.boolean(), user: z.object({ login: z.string() }) })

const CheckRun = z.object({
  id: z.number(),
  name: z.string(),
  conclusion: z.string().nullable(),
  app: z.object({ slug: z.string() }).nullable(),
})

const File = z.object({ filename: z.string(), previous_filename: z.string().optional() })

const MISSING: Message = { en: 'missing', zh: '缺失' }
const UNFINISHED: Message = { en: 'not finished', zh: '尚未完成' }

export interface Submission {
  readonly remote: Remote
  /** As the event that started the job describes it. */
  readonly pullRequest: PullRequest
}

export const baseOf = async ({ remote, pullRequest }: Submission): Promise<string> =>
  (await remote.get(Pull, `pulls/${pullRequest.number}`)).base.sha

/** Adds what GitHub knows of a pull request to the verdict on its review. It only reads. */
export async function judgePullRequest(
  checkout: Checkout,
  snapshot: Snapshot,
  report: GateReport,
  { remote, pullRequest: { number, head } }: Submission,
  locale: Locale,
): Promise<GateReport> {
  const block = (reason: Message) => withReasons(report, [reason[locale]])
  if (snapshot.scope !== 'commit' || report.reviewed?.paths) {
    return block({
      en: 'A pull request needs a review of commits, with all their files. Review it with a base.',
      zh: '拉取请求需要针对提交及其全部文件的审查。请给出 base 再审查。',
    })
  }

  const pull = await remote.get(Pull, `pulls/${number}`)
  if (head.sha !== snapshot.head || pull.head.sha !== snapshot.head) {
    return block({
      en: `The head of pull request #${number} is not the reviewed commit ${snapshot.head}.`,
      zh: `拉取请求 #${number} 的最新提交不是被审查的提交 ${snapshot.head}。`,
    })
  }
  if ((await mergeBase(checkout, pull.base.sha)) !== snapshot.base) {
    return block({
      en: `The review does not start at the merge base of pull request #${number}.`,
      zh: `审查的起点不是拉取请求 #${number} 的合并基点。`,
    })
  }
  const policy = await readPolicy(checkout, pull.base.sha)
  if (!policy) {
    return block({ en: `The base commit has no ${POLICY_FILE}.`, zh: `目标分支的提交中没有 ${POLICY_FILE}。` })
  }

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
    now.draft && { en: 'The pull request is a draft.', zh: '拉取请求仍是草稿。' },
    ...failedChecks,
    unresolved > 0 && { en: `Unresolved threads: ${unresolved}.`, zh: `未解决的讨论串：${unresolved} 个。` },
    objectors.length > 0 && {
      en: `Changes are requested by ${objectors.join(', ')}.`,
      zh: `${objectors.join('、')} 要求修改。`,
    },
    approvers.length < required && {
      en: `Human approvals of this commit: ${approvers.length} of ${required}.`,
      zh: `此提交的人工批准：已有 ${approvers.length} 个，需要 ${required} 个。`,
    },
    (now.head.sha !== pull.head.sha || now.base.sha !== pull.base.sha) && {
      en: 'The pull request changed while it was read.',
      zh: '拉取请求在读取期间发生了变化。',
    },
  ]
  return withReasons(
    { ...report, requiredHumanApprovals: required },
    reasons.flatMap((reason) => (reason ? reason[locale] : [])),
  )
}

async function unmetChecks(remote: Remote, { requiredChecks }: GatePolicy, commit: string): Promise<Message[]> {
  const runs = await remote.getAll(CheckRun, `commits/${commit}/check-runs?per_page=100`, '.check_runs[]')
  const newestFirst = runs.toSorted((a, b) => b.id - a.id)
  return requiredChecks.flatMap(({ name, appSlug }) => {
    const run = newestFirst.find((candidate) => candidate.name === name && candidate.app?.slug === appSlug)
    if (run?.conclusion === 'success') return []
    const state = !run ? MISSING : run.conclusion === null ? UNFINISHED : verbatim(run.conclusion)
    return {
      en: `The required check "${name}" of ${appSlug}: ${state.en}.`,
      zh: `${appSlug} 的必需检查“${name}”：${state.zh}。`,
    }
  })
}
