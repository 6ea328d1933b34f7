import { maskSecrets } from '../secrets/scan.ts'
import { Failure } from '../text/failure.ts'
import type { Message } from '../text/message.ts'
import type { ReviewFinding } from './findings/finding.ts'
import type { Dismissal } from './ledger/records.ts'
import type { LedgerState, ReviewRun } from './ledger/state.ts'
import { assess } from './pipeline/assess.ts'
import { advance } from './pipeline/execute.ts'
import { referredRun, replan, type RunRef } from './pipeline/start.ts'
import { statusOf } from './pipeline/view.ts'
import type { Session } from './session.ts'

export const MIN_NOTE_LENGTH = 20
const MAX_NOTE_LENGTH = 4000

const RESUME: Message = {
  en: 'The run is incomplete. Resume it by running the review again.',
  zh: '此次审查尚未完成。请再次运行审查以继续。',
}

export interface Response extends RunRef {
  readonly fingerprint: string
  readonly disposition: Dismissal['disposition'] | 'fixed'
  readonly note: string
  /** The user wrote the note, and confirms whatever is dismissed. */
  readonly byUser?: boolean
}

export interface Disposal extends Pick<Response, 'fingerprint' | 'disposition'> {
  readonly by: Dismissal['by'] | 'review'
  readonly next?: string
}

/** Dismisses a finding, or waives a file that was not reviewed. The grave cases are the user's to decide. */
export async function respond(session: Session, response: Response): Promise<Disposal> {
  const { ledger, checkout } = session.project
  const { fingerprint, disposition, byUser = false } = response
  const note = maskSecrets(response.note.trim())
  if (note.length < MIN_NOTE_LENGTH || note.length > MAX_NOTE_LENGTH) {
    throw new Failure({
      en: `The note must give the reason, in ${MIN_NOTE_LENGTH} to ${MAX_NOTE_LENGTH} characters.`,
      zh: `note 须说明理由，长度为 ${MIN_NOTE_LENGTH} 至 ${MAX_NOTE_LENGTH} 个字符。`,
    })
  }
  const run = referredRun(session, response)
  const state = ledger.read()
  assertLatest(state, run, checkout.branch)

  if (disposition === 'fixed') {
    if (state.findings.get(fingerprint)?.fixed) return { fingerprint, disposition, by: 'review' }
    throw new Failure({
      en: 'Only a review can find that it is fixed. Edit the code, then call review_run.',
      zh: '只有审查才能认定问题已修复。请修改代码后调用 review_run。',
    })
  }
  const { finding, question } = subjectOf(state, run, fingerprint, byUser)
  if (question) {
    await session.confirm({
      en: `${question.en}\n${byUser ? 'Your' : "The agent's"} reason (${disposition}): ${note}`,
      zh: `${question.zh}\n${byUser ? '你' : '智能体'}的理由（${disposition}）：${note}`,
    })
  }
  const by = question ? 'user' : 'agent'
  ledger.append((now) => {
    assertLatest(now, run, checkout.branch)
    return { type: 'dismissed', data: { fingerprint, disposition, note, by, finding } }
  })
  if (statusOf(run) === 'incomplete') await settle(session, run)
  return {
    fingerprint,
    disposition,
    by,
    ...(statusOf(run) === 'incomplete' && run.outcome?.stage !== 'done' && { next: RESUME[session.locale] }),
  }
}

/** A run that waited only for this decision is complete now, with no further call. */
async function settle(session: Session, run: ReviewRun): Promise<void> {
  const plan = run.outcome?.stage === 'done' && (await replan(session, run))
  if (plan && plan.id === run.planId) await advance(session, plan, run.runId, assess)
}

function assertLatest(state: LedgerState, run: ReviewRun, series: string): void {
  const latest = (state.series.get(series) ?? state.series.get(run.series))!.latest
  if (latest.runId !== run.runId) {
    throw new Failure({
      en: `Respond through the latest run, ${latest.runId}.`,
      zh: `请通过最近一次审查 ${latest.runId} 回应。`,
    })
  }
}

function subjectOf(
  state: LedgerState,
  { outcome }: ReviewRun,
  fingerprint: string,
  byUser: boolean,
): { finding: ReviewFinding | null; question?: Message } {
  const isIt = (entry: { fingerprint: string }) => entry.fingerprint === fingerprint
  const file = outcome?.unreviewed.find(isIt)
  if (file) {
    const { path, reason } = file
    const question = {
      en: `Let ${path} pass unreviewed (${reason})?`,
      zh: `允许 ${path} 不经审查就通过吗（${reason}）？`,
    }
    return { finding: null, question }
  }

  const unverified = outcome?.unverified.find(isIt)
  const finding = unverified ?? outcome?.findings.find(isIt) ?? state.open().find((open) => isIt(open.finding))?.finding
  if (!finding) {
    throw new Failure({
      en: `There is no open finding or unreviewed file with the fingerprint "${fingerprint}".`,
      zh: `没有指纹为“${fingerprint}”的未解决问题或未审查文件。`,
    })
  }
  // Without a vote, dismissing a claim would let the author stand in for the voters.
  if (!byUser && finding.severity !== 'blocker' && !unverified && !outcome?.needsHuman) return { finding }
  const details = `${finding.file}:${finding.line} (${finding.severity})\n${finding.message}`
  return { finding, question: { en: `Dismiss this finding?\n${details}`, zh: `忽略这个问题吗？\n${details}` } }
}
