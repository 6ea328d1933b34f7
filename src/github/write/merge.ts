import { z } from 'zod'
import type { GitHubCall } from '../call.ts'
import { GitHubError } from '../error.ts'
import type { InputOf } from '../inputs.ts'
import { pause } from '../pause.ts'
import { methodsAllowedInto, policy, POLICY_FIELDS } from '../read/policy.ts'
import { readStack } from '../read/stack.ts'
import { deleteMergedBranch } from './delete-branch.ts'
import { isUndecided, type MergeFacts, mergeFacts, requireReady } from './merge-blockers.ts'
import { mergeStacked } from './merge-stacked.ts'
import { mergeWarnings, tallyOf } from './merge-warnings.ts'
import { defineMutation, followUp } from './mutation.ts'
import type { MutationOutcome } from './record.ts'

const UNDECIDED_PAUSES_MS = [500, 1000, 2000]

const PROGRESS = `url state headRefName headRefOid isCrossRepository isInMergeQueue isMergeQueueEnabled
  autoMergeRequest { enabledAt } mergeCommit { oid } repository { ${POLICY_FIELDS} }`

const progress = z.object({
  url: z.string(),
  state: z.string(),
  headRefName: z.string(),
  headRefOid: z.string(),
  isCrossRepository: z.boolean(),
  isInMergeQueue: z.boolean(),
  isMergeQueueEnabled: z.boolean(),
  autoMergeRequest: z.object({}).nullable(),
  mergeCommit: z.object({ oid: z.string() }).nullable(),
  repository: policy,
})
export type MergeProgress = z.infer<typeof progress>

export const merge = defineMutation<InputOf<'gh_pr_merge'>>({
  isFinal: ({ status }) => status === 'merged',

  async plan({ number, method: chosen, deleteBranch, allowNoChecks, allowFailedChecks }, call) {
    const [shown, { url, isInMergeQueue, isMergeQueueEnabled, repository }] = await Promise.all([
      readFacts(number, call),
      readProgress(number, call),
    ])
    if (isInMergeQueue) return queued(number, url, call)

    const { title, headRefName: head, headRefOid: commit, baseRefName: base } = shown
    const [stack, allowedByRules, warnings] = await Promise.all([
      readStack(call.remote, number),
      methodsAllowedInto(call.remote, base),
      mergeWarnings(number, shown, call),
    ])
    const allowedMethods = repository.allowedMethods.filter((allowed) => allowedByRules.includes(allowed))
    const method = chosen ?? allowedMethods[0] ?? 'squash'
    const mayWrite = repository.mayWrite && !repository.isArchived
    const terms = { method, allowedMethods, allowNoChecks, allowFailedChecks, mayWrite, below: stack?.below ?? [] }
    requireReady(shown, terms)

    const checks = tallyOf(shown.statusCheckRollup)[call.locale]
    return {
      action: { en: 'Merge this pull request on GitHub?', zh: '在 GitHub 上合并此拉取请求？' },
      fields: { number, title, head, commit, base, method, checks, deleteBranch },
      warnings,
      // The pin below covers the head alone, not a new base, review or run of a check.
      async recheck() {
        const now = await readFacts(number, call)
        if (now.headRefOid !== commit || now.baseRefName !== base) throw changedSinceShown(now)
        requireReady(now, terms)
      },
      // gh prints nothing, and exits with 0 whether it merged or only queued.
      async send() {
        if (stack) await mergeStacked({ number, commit, method: isMergeQueueEnabled ? undefined : method }, call)
        else
          await call.remote.patient.run(['pr', 'merge', String(number), `--${method}`, `--match-head-commit=${commit}`])
        return undefined
      },
    }
  },

  async find({ number, deleteBranch }, call): Promise<MutationOutcome | undefined> {
    const pull = await readProgress(number, call)
    const { url } = pull
    if (pull.state === 'MERGED') {
      const failed = { en: 'The remote branch may still exist.', zh: '远程分支可能仍然存在。' }
      const notes = deleteBranch ? await followUp(failed, call, () => deleteMergedBranch(pull, call)) : []
      return { status: 'merged', number, url, ...(pull.mergeCommit && { commit: pull.mergeCommit.oid }), notes }
    }
    return pull.isInMergeQueue || pull.autoMergeRequest ? queued(number, url, call) : undefined
  },
})

function queued(number: number, url: string, { locale }: GitHubCall): MutationOutcome {
  const note = { en: 'It is not merged yet, and its branch was kept.', zh: '尚未合并，分支已保留。' }
  return { status: 'queued', number, url, notes: [note[locale]] }
}

async function readProgress(number: number, { remote }: GitHubCall) {
  const selection = `pullRequest(number: ${number}) { ${PROGRESS} }`
  return (await remote.select(z.object({ pullRequest: progress }), selection)).pullRequest
}

async function readFacts(number: number, { remote, signal }: GitHubCall): Promise<MergeFacts> {
  const read = () => remote.viewPull(mergeFacts, number)
  let facts = await read()
  for (const ms of UNDECIDED_PAUSES_MS) {
    if (!isUndecided(facts)) break
    await pause(ms, signal)
    facts = await read()
  }
  return facts
}

const changedSinceShown = ({ headRefOid, baseRefName }: MergeFacts) =>
  new GitHubError('PR_CHANGED', {
    en: `Nothing was merged: it changed after the user saw it, and is now ${headRefOid} into ${baseRefName}. Look at what changed, then merge again.`,
    zh: `未合并：用户查看之后它发生了变化，现为 ${headRefOid} 合入 ${baseRefName}。请先查看变更，再重新合并。`,
  })
