// Puts the guard in the host's path. The host runs `tools/pre-execute`, where a plugin may ask, and then
// `tools.guard`, which cannot wait but which no other plugin can overrule.
import { setTimeout as delay } from 'node:timers/promises'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { PreToolDecision, ToolExecution } from '@deepseek-ai/dsh-tools'
import { interceptApproval } from '../ask.ts'
import { Hearing } from './hearing.ts'
import { subjectsIn } from './subject.ts'
import { Threads } from './threads.ts'
import { textArgument } from './watched-call.ts'
import { approvedLate, leavesSandbox } from './wording.ts'

/** In a huge repository the result does not wait to say what was lost, and the next one says it. */
const LOSS_WAIT_MS = 3000

export function installGuard(ctx: Context): void {
  const { gitkeel } = ctx
  const threads = new Threads()
  const subjectOf = subjectsIn(ctx, threads)
  /** `undefined` for a call that needs none. */
  const hearings = new WeakMap<ToolExecution, Hearing | undefined>()
  const interceptions = new WeakMap<ToolExecution, () => void>()
  /** A yes that came after its `run_code` program had timed out. It holds for the same call in the same turn. */
  const lateApprovals = new WeakMap<Agent, Hearing>()

  function open(exec: ToolExecution): Hearing | undefined {
    const subject = subjectOf(exec)
    const hearing = subject && new Hearing(ctx, exec, subject)
    hearings.set(exec, hearing)
    return hearing
  }

  function claimLateApproval({ agent }: ToolExecution, hearing: Hearing): void {
    const late = agent && lateApprovals.get(agent)
    if (!late || late.subject.text !== hearing.subject.text || late.subject.cwd !== hearing.subject.cwd) return
    lateApprovals.delete(agent)
    hearing.approved = late.approved
  }

  function reportLate({ agent }: ToolExecution, hearing: Hearing): void {
    if (!agent || (!hearing.approved && !hearing.denial)) return
    if (!hearing.denial) lateApprovals.set(agent, hearing)
    gitkeel.note(agent, hearing.denial ?? approvedLate(hearing.approved!.findings[0]!.excerpt)[gitkeel.locale()])
  }

  /**
   * The host asks after us when a call leaves the sandbox, or when another plugin wants a question.
   * That question too can stand for long. It is not put if ours has named the same sandbox mode.
   */
  function followHostApproval(exec: ToolExecution, hearing: Hearing, grantedMode?: string): void {
    const stop = interceptApproval(ctx, async (request, next) => {
      if (request.agent !== exec.agent || request.callId !== exec.callId || hearing.isAsking) return next()
      if (grantedMode && request.reason?.includes(grantedMode)) return 'allowed-once'
      const outcome = await next()
      if (outcome !== 'allowed-once') return outcome
      await hearing.settle()
      if (hearing.denial === undefined) await hearing.saveWork()
      else gitkeel.note(request.agent, hearing.denial)
      return hearing.denial === undefined ? outcome : 'rejected'
    })
    interceptions.set(exec, stop)
  }

  async function beforeExecution(exec: ToolExecution, next: () => Promise<PreToolDecision>): Promise<PreToolDecision> {
    const others = await next()
    if (others.kind !== 'allow' && others.kind !== 'ask') return others
    const hearing = open(exec)
    if (!hearing) return others
    await hearing.subject.locate?.()
    claimLateApproval(exec, hearing)

    const mode = textArgument(exec, 'sandbox_permissions')
    const escalates = mode !== undefined && mode !== gitkeel.sandbox(exec.agent).mode
    const otherQuestions = [
      ...(others.kind === 'ask' ? [others.reason ?? ''] : []),
      ...(escalates ? [leavesSandbox(mode, textArgument(exec, 'justification') ?? '')[gitkeel.locale()]] : []),
    ]
    await hearing.settle(otherQuestions)
    if (exec.signal.aborted && !gitkeel.patientSignal(exec).aborted) reportLate(exec, hearing)
    if (hearing.denial !== undefined) return { kind: 'deny', reason: hearing.denial }

    // A denial carries its warnings already.
    for (const warning of hearing.verdict.warnings ?? []) gitkeel.note(exec.agent, warning)
    await hearing.saveWork()
    if (otherQuestions.length > 0) followHostApproval(exec, hearing, hearing.answeredOthers ? mode : undefined)
    return hearing.answeredOthers ? { kind: 'allow' } : others
  }

  /** What the user has approved is no news. */
  async function reportLoss(exec: ToolExecution): Promise<void> {
    const { snapshot, approved } = hearings.get(exec) ?? {}
    if (!snapshot?.roots.length || approved) return
    const reported = threads.run('lossNotice', snapshot, '/gitkeel undo').then(
      (notice) => notice && gitkeel.note(exec.agent, notice[gitkeel.locale()]),
      (error: unknown) => ctx.logger.warn(error),
    )
    await Promise.race([reported, delay(LOSS_WAIT_MS, undefined, { ref: false })])
  }

  ctx.on('tools/execute', (exec, next) => next().finally(() => reportLoss(exec)))
  ctx.on('tools/pre-execute', beforeExecution, { prepend: true })
  ctx.tools.guard((exec) => {
    if (!hearings.has(exec)) open(exec)?.settleNow()
    return hearings.get(exec)?.denial
  })
  ctx.on('tools/result', (exec) => void interceptions.get(exec)?.())
  ctx.on('agent/status', ({ agent }) => {
    lateApprovals.delete(agent)
    if (agent.status === 'running') threads.warmUp()
  })
  ctx.effect(() => () => threads.close())
}
