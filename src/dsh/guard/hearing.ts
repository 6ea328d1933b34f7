// One call's way from its verdict to leave to run.
import type { Context } from '@deepseek-ai/cordis'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import { raisesStakes, type Verdict, verdictOf } from '../../guard/verdict.ts'
import { recordFindings } from '../../log/write.ts'
import type { SnapshotResult } from '../../undo/take.ts'
import { foreseeDenial } from '../adapter/guards.ts'
import type { Subject } from './subject.ts'
import { denialOf, questionOf, SKIPPED } from './wording.ts'

export class Hearing {
  readonly #ctx: Context
  readonly #exec: ToolExecution
  readonly subject: Subject
  verdict: Verdict = verdictOf([])
  /** What the user has said yes to. */
  approved: Verdict | undefined
  /** What the host's final guard answers. */
  denial: string | undefined
  /** Our own question is open. */
  isAsking = false
  /** The user has answered the other questions about this call along with ours. */
  answeredOthers = false
  snapshot: SnapshotResult | undefined

  constructor(ctx: Context, exec: ToolExecution, subject: Subject) {
    this.#ctx = ctx
    this.#exec = exec
    this.subject = subject
  }

  /** For a call that reaches the final guard unheard, where nobody can be asked any more. */
  settleNow(): void {
    this.#accept(this.subject.judgeNow())
    const locale = this.#ctx.gitkeel.locale()
    const skipped = this.verdict.decision === 'ask' ? { reason: SKIPPED[locale] } : undefined
    if (this.verdict.decision !== 'allow') this.denial = denialOf(this.verdict, locale, skipped)
  }

  /**
   * Judges and asks until the user has approved all that is at stake, or the call is denied. A question can stand for
   * minutes while the user goes on editing, so a yes is followed by a new verdict. `otherQuestions` join ours.
   */
  async settle(otherQuestions: readonly string[] = []): Promise<void> {
    const { gitkeel } = this.#ctx
    for (;;) {
      const verdict = await this.subject.judge()
      if (this.approved && !raisesStakes(this.approved, verdict)) return
      this.#accept(verdict)
      if (verdict.decision === 'allow') return
      const locale = gitkeel.locale()
      this.denial = verdict.decision === 'deny' ? denialOf(verdict, locale) : foreseeDenial(this.#ctx, this.#exec)
      if (this.denial !== undefined) return

      const question = [questionOf(verdict, locale, this.approved !== undefined), ...otherQuestions].join('\n')
      const asker = { ...this.#exec, signal: gitkeel.patientSignal(this.#exec) }
      this.isAsking = true
      const consent = await gitkeel.ask(asker, question, this.subject.text).finally(() => (this.isAsking = false))
      if (!consent.approved) return void (this.denial = denialOf(verdict, locale, consent))
      this.approved = verdict
      this.answeredOthers ||= otherQuestions.length > 0
    }
  }

  /** A snapshot that fails never stops the call. */
  async saveWork(): Promise<void> {
    const warn = ({ message }: Error) => void this.#ctx.logger.warn(`No snapshot was taken: ${message}`)
    this.snapshot = await this.subject.snapshot?.().catch(warn)
    this.snapshot?.errors.forEach(warn)
  }

  #accept(verdict: Verdict): void {
    const { logger } = this.#ctx
    this.verdict = verdict
    if (verdict.internalError) logger.error(`The guard failed on a command: ${verdict.internalError}`)
    const failure = recordFindings({ source: 'dsh', cwd: this.subject.cwd, findings: verdict.findings })
    if (failure) logger.warn(`The log could not be written: ${failure.message}`)
  }
}
