import { z } from 'zod'
import type { Message } from '../../text/message.ts'
import { GitHubError } from '../error.ts'
import { checkRollup, namesOf } from '../read/checks.ts'
import type { MergeMethod } from '../read/policy.ts'

export const mergeFacts = z.object({
  title: z.string(),
  state: z.string(),
  isDraft: z.boolean(),
  mergeable: z.string(),
  mergeStateStatus: z.string(),
  reviewDecision: z.string(),
  headRefName: z.string(),
  headRefOid: z.string(),
  baseRefName: z.string(),
  statusCheckRollup: checkRollup,
})

export type MergeFacts = z.infer<typeof mergeFacts>

export interface MergeTerms {
  readonly method: MergeMethod
  readonly allowedMethods: readonly MergeMethod[]
  readonly allowNoChecks: boolean
  readonly allowFailedChecks?: boolean
  readonly mayWrite: boolean
  /** The open pull requests that GitHub would merge along with this one. */
  readonly below: readonly number[]
}

interface Blocker extends Message {
  readonly code: string
  readonly applies: boolean
}

function blockersOf(pull: MergeFacts, terms: MergeTerms): Blocker[] {
  const { method, allowedMethods, allowNoChecks, allowFailedChecks, below } = terms
  const { state, mergeable, mergeStateStatus, reviewDecision, statusCheckRollup: checks } = pull
  if (state !== 'OPEN') {
    return [{ code: 'NOT_OPEN', applies: true, en: `It is already ${state}.`, zh: `其状态已是 ${state}。` }]
  }
  const failed = namesOf(checks, 'failed')
  const pending = namesOf(checks, 'pending')
  const all: Blocker[] = [
    {
      code: 'NO_PERMISSION',
      applies: !terms.mayWrite,
      en: 'This login may not merge here.',
      zh: '当前登录无权在此仓库合并。',
    },
    {
      code: 'STACKED',
      applies: below.length > 0,
      en: `GitHub would also merge what lies below it in its stack. Merge #${below[0]} first.`,
      zh: `GitHub 会一并合并堆栈中位于其下的拉取请求。请先合并 #${below[0]}。`,
    },
    {
      code: 'DRAFT',
      applies: pull.isDraft,
      en: 'It is a draft. Call gh_pr_update with draft: false.',
      zh: '它仍是草稿。请调用 gh_pr_update 并设置 draft: false。',
    },
    {
      code: 'CONFLICTS',
      applies: mergeable === 'CONFLICTING' || mergeStateStatus === 'DIRTY',
      en: 'It conflicts with its base. Resolve the conflicts and push.',
      zh: '与目标分支存在冲突。请解决冲突后推送。',
    },
    {
      code: 'MERGEABILITY_UNKNOWN',
      applies: isUndecided(pull),
      en: 'GitHub has not yet worked out whether it can be merged. Try again shortly.',
      zh: 'GitHub 尚未算出能否合并。请稍后重试。',
    },
    {
      code: 'BEHIND',
      applies: mergeStateStatus === 'BEHIND',
      en: 'It must be up to date with its base. Update the branch and push.',
      zh: '分支必须与目标分支保持同步。请更新分支后推送。',
    },
    {
      code: 'BLOCKED',
      applies: mergeStateStatus === 'BLOCKED',
      en: 'A rule of the base branch is not met, such as a required check, review or resolved thread.',
      zh: '目标分支的某项规则未满足，例如必需的检查、评审或解决讨论串。',
    },
    {
      code: 'CHANGES_REQUESTED',
      applies: reviewDecision === 'CHANGES_REQUESTED',
      en: 'A reviewer asked for changes. Read them with gh_pr_view.',
      zh: '评审者要求修改。请用 gh_pr_view 查看。',
    },
    {
      code: 'REVIEW_REQUIRED',
      applies: reviewDecision === 'REVIEW_REQUIRED',
      en: 'It needs an approving review.',
      zh: '需要获得评审批准。',
    },
    {
      code: 'CHECKS_FAILED',
      applies: failed !== '' && !allowFailedChecks,
      en: `Failed: ${failed}. Fix it, or use gh_pr_rerun, or pass allowFailedChecks if GitHub does not require it.`,
      zh: `未通过：${failed}。请修复，或使用 gh_pr_rerun；若 GitHub 不要求该检查，可传入 allowFailedChecks。`,
    },
    {
      code: 'CHECKS_PENDING',
      applies: pending !== '',
      en: `Still running: ${pending}. Wait with gh_pr_checks.`,
      zh: `仍在运行：${pending}。可用 gh_pr_checks 等待。`,
    },
    {
      code: 'NO_CHECKS',
      applies: checks.length === 0 && !allowNoChecks,
      en: 'No check has reported on this commit. Wait for one, or pass allowNoChecks if the repository has no CI.',
      zh: '此提交尚无任何检查。请等待；若仓库没有 CI，请传入 allowNoChecks。',
    },
    {
      code: 'METHOD_NOT_ALLOWED',
      applies: !allowedMethods.includes(method),
      en: `The repository or a ruleset does not allow ${method}. Use ${allowedMethods.join(' or ')}.`,
      zh: `仓库或规则集不允许 ${method}。请使用 ${allowedMethods.join(' 或 ')}。`,
    },
  ]
  return all.filter((blocker) => blocker.applies)
}

/** GitHub works this out in the background, and starts only when it is asked. */
export const isUndecided = ({ state, mergeable, mergeStateStatus }: MergeFacts): boolean =>
  state === 'OPEN' && (mergeable === 'UNKNOWN' || mergeStateStatus === 'UNKNOWN')

/** Throws every blocker at once. gh alone would merge over failing checks that are not required. */
export function requireReady(pull: MergeFacts, terms: MergeTerms): void {
  const blockers = blockersOf(pull, terms)
  if (blockers.length === 0) return
  const list = (locale: keyof Message) => blockers.map((blocker) => `\n- ${blocker.code}: ${blocker[locale]}`).join('')
  throw new GitHubError('MERGE_BLOCKED', { en: `Nothing was merged.${list('en')}`, zh: `未合并。${list('zh')}` })
}
