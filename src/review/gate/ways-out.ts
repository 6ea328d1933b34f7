// What a blocked user can do. The gate does not know its host, so it names both the tool and the command.
import type { Message } from '../../text/message.ts'
import type { ReviewRun } from '../ledger/state.ts'
import { statusOf } from '../pipeline/view.ts'
import type { GateReport } from './report.ts'

export const REVIEW_IT: Message = {
  en: 'Run a review: /review in DSH, or `gitkeel review`.',
  zh: '请运行审查：在 DSH 中用 /review，或运行 `gitkeel review`。',
}

const RESUME: Message = {
  en: 'Run the review again: it resumes, and repeats no finished work.',
  zh: '请再次运行审查：它会接着进行，不会重复已完成的部分。',
}

const FIX: Message = {
  en: 'Fix the findings and review again.',
  zh: '请修复这些问题，然后重新审查。',
}

const CHECK_BY_HAND: Message = {
  en: 'No vote has settled the unverified findings. Check them yourself, then fix or dismiss them.',
  zh: '未经核实的问题没有得到投票结论。请自行检查，然后修复或忽略。',
}

const SKIP_FILES: Message = {
  en: 'Check the unreviewed files yourself and dismiss them. To skip such files for good, list them under "Skip" in REVIEW.md on the base branch.',
  zh: '请自行检查未审查的文件，然后忽略它们。若要一直跳过这类文件，请在目标分支的 REVIEW.md 中把它们列在“跳过”之下。',
}

const DISMISS: Message = {
  en: 'To dismiss one, give its id to the agent (review_respond), or run `gitkeel review dismiss ID`.',
  zh: '要忽略某一项，请把它的 id 告诉智能体（review_respond），或运行 `gitkeel review dismiss ID`。',
}

const NEEDS_WORKERS: Message = {
  en: 'Review without dryRun. In DSH, review.subagentProvider must name a provider whose subagents start with a fresh context.',
  zh: '请在不使用 dryRun 的情况下审查。在 DSH 中，review.subagentProvider 须是以全新上下文启动子智能体的提供方。',
}

export function waysOut({ open, unverified, unreviewed }: GateReport, run: ReviewRun, isCurrent: boolean): Message[] {
  const status = statusOf(run)
  if (!isCurrent || status === 'cancelled') return [REVIEW_IT]
  if (!run.independent) return [NEEDS_WORKERS]
  if (status === 'running') return []
  const isSettled = run.outcome?.stage === 'done' && (unverified.length > 0 || run.outcome.needsHuman)
  if (status !== 'complete' && !isSettled) return [RESUME]
  const steps = [open.length > 0 && FIX, unverified.length > 0 && CHECK_BY_HAND, unreviewed.length > 0 && SKIP_FILES]
  const due = steps.filter((step) => step !== false)
  return due.length > 0 ? [...due, DISMISS] : []
}
