import { Failure } from '../text/failure.ts'
import type { Message } from '../text/message.ts'
import type { Finding } from './findings/finding.ts'
import type { Dismissal } from './ledger/records.ts'
import type { LedgerState, Run } from './ledger/state.ts'
import { referredRun, type RunRef } from './pipeline/start.ts'
import { statusOf } from './pipeline/view.ts'
import type { Session } from './session.ts'

const MIN_NOTE_LENGTH = 20
const MAX_NOTE_LENGTH = 4000

const RESUME: Message = {
  en: 'The run is incomplete. Resume it with review_run.',
  zh: '此次审查尚未完成。请用 review_run 继续。',
}

export interface Response extends RunRef {
  readonly fingerprint: string
  readonly disposition: Dismissal['disposition'] | 'fixed'
  readonly note: string
}

/** Dismisses a finding, or waives a file that was not reviewed. The grave cases are the user's to decide. */
export async function respond(session: Session, response: Response) {
  const { ledger, checkout } = session.project
  const { fingerprint, disposition } = response
  const note = response.note.trim()
  if (note.length < MIN_NOTE_LENGTH || note.length > MAX_NOTE_LENGTH) {
    throw new Failure({
      en: `The note must give the reason, in ${MIN_NOTE_LENGTH} to ${MAX_NOTE_LENGTH} characters.`,
      zh: `note 须说明理由，长度为 ${MIN_NOTE_LENGTH} 至 ${MAX_NOTE_LENGTH} 个字符。`,
    })
  }
  const run = referredRun(session, response)
  const state = ledger.read()
  assertLatest(state, run, checkout.line)

  if (disposition === 'fixed') {
    if (state.findings.get(fingerprint)?.fixed) return { fingerprint, disposition, by: 'review' }
    throw new Failure({
      en: 'Only a review can find that it is fixed. Edit the code, then call review_run.',
      zh: '只有审查才能认定问题已修复。请修改代码后调用 review_run。',
    })
  }
  const { finding, question } = subjectOf(state, run, fingerprint)
  if (question) {
    await session.confirm({
      en: `${question.en}\nThe agent's reason (${disposition}): ${note}`,
      zh: `${question.zh}\n智能体的理由（${disposition}）：${note}`,
    })
  }
  const by = question ? 'user' : 'agent'
  ledger.append((now) => {
    assertLatest(now, run, checkout.line)
    return { type: 'dismissed', data: { fingerprint, disposition, note, by, finding } }
  })
  // A run that waited for this decision is settled by its next call, which asks no worker again.
  return { fingerprint, disposition, by, ...(statusOf(run) === 'incomplete' && { next: RESUME[session.locale] }) }
}

function assertLatest(state: LedgerState, run: Run, series: string): void {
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
  { outcome }: Run,
  fingerprint: string,
): { finding: Finding | null; question?: Message } {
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
  const finding =
    unverified ??
    outcome?.findings.find(isIt) ??
    state
      .open()
      .map((entry) => entry.finding)
      .find(isIt)
  if (!finding) {
    throw new Failure({
      en: `There is no open finding or unreviewed file with the fingerprint "${fingerprint}".`,
      zh: `没有指纹为“${fingerprint}”的未解决问题或未审查文件。`,
    })
  }
  // Without a vote, dismissing a claim would let the author stand in for the voters.
  if (finding.severity !== 'blocker' && !unverified && !outcome?.needsHuman) return { finding }
  const details = `${finding.file}:${finding.line} (${finding.severity})\n${finding.message}`
  return { finding, question: { en: `Dismiss this finding?\n${details}`, zh: `忽略这个问题吗？\n${details}` } }
}
