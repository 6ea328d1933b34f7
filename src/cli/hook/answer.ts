import { checkForGitBash, describeDenials, type GitBashCheck } from '../../git-bash/check.ts'
import { explainDenial } from '../../guard/explain.ts'
import { type Verdict, verdictOf } from '../../guard/verdict.ts'
import { inspect, type InspectOptions, needsInspecting } from '../../inspect.ts'
import { recordFindings } from '../../log/write.ts'
import { printable } from '../../report/paint.ts'
import { attempt } from '../../text/failure.ts'
import type { Locale } from '../../text/message.ts'
import { snapshotBefore } from '../../undo/before-command.ts'
import type { AgentProcess, HookOutcome } from '../agents/agent.ts'
import { readUserSettings } from '../user-settings.ts'
import { seekApproval } from './approval.ts'
import type { AgentCall } from './call.ts'
import { finishBy } from './limits.ts'
import { noticeOf } from './notice.ts'

export interface AnswerOptions extends AgentProcess {
  readonly locale: Locale
  /** The hook watches all of the user's projects. */
  readonly userWide: boolean
  /** When the agent stops waiting, in the terms of `Date.now`. One that loads gitkeel itself never does. */
  readonly deadline?: number
  /** False for the calls that warm up the code cache. */
  readonly takesSnapshots?: boolean
}

export interface CallAnswer {
  readonly outcome: HookOutcome
  /** Faults of the settings, the guard, the log or the snapshot, for standard error. */
  readonly notes: readonly string[]
}

/** Judges a call, logs it, and saves the work that it might destroy. Every agent's calls come through here. */
export function answerCall(call: AgentCall, options: AnswerOptions): CallAnswer {
  const { locale, userWide, deadline = Infinity, takesSnapshots = true } = options
  const { agent, command, cwd, shell } = call
  const { config, problems } = readUserSettings(locale)
  const judged = inspectBy(deadline, command, { cwd, config, locale, shell, commitOnlyWhereAdopted: userWide })
  const verdict = { ...judged, warnings: [...problems, ...(judged.warnings ?? [])] }
  const windows = config.enforce ? gitBashDenial(call, options) : undefined

  const objection = objectionTo(call, verdict, windows, options)
  const found = [...verdict.findings, ...(windows?.denials ?? []).map(({ rule }) => ({ rule, words: '' }))]
  const findings = objection ? found.map(({ rule, words }) => ({ rule, words, decision: objection.decision })) : []
  const logError = recordFindings({ source: agent, cwd, findings })

  const savesWork = objection?.decision !== 'deny' && takesSnapshots && config.snapshots
  const errors = [logError, ...(savesWork ? saveWork(call, deadline) : [])].map((error) => error?.message)

  return {
    // A file's name or a commit's subject may hold escapes that would steer the agent's terminal.
    outcome: objection
      ? { ...objection, reason: printable(objection.reason) }
      : { decision: 'pass', notice: noticeOf(verdict.warnings, call, locale) },
    notes: [...verdict.warnings, verdict.internalError, ...errors].filter((note) => note !== undefined),
  }
}

/** A watchdog is a thread, which costs as much as the prefilter does. So only the analysis gets one. */
function inspectBy(deadline: number, command: string, options: InspectOptions): Verdict {
  const isIdle = attempt(() => needsInspecting(command, options)) === false
  return isIdle ? verdictOf([]) : finishBy(deadline, () => inspect(command, options))
}

/** Returns what went wrong. A snapshot that fails or comes too late never blocks a command. */
function saveWork({ agent: source, command, cwd, shell }: AgentCall, deadline: number): readonly Error[] {
  const request = { command, cwd, shell, source, deadline }
  return snapshotBefore(request, (analyse) => finishBy(deadline, analyse))?.errors ?? []
}

/** On Windows, an agent's Bash is Git Bash. */
function gitBashDenial({ command, shell }: AgentCall, { platform }: AgentProcess): GitBashCheck | undefined {
  const check = platform === 'win32' && shell === 'bash' ? checkForGitBash(command) : undefined
  return check?.denials.length ? check : undefined
}

function objectionTo(call: AgentCall, verdict: Verdict, windows: GitBashCheck | undefined, options: AnswerOptions) {
  const reasons = [
    ...(verdict.decision === 'deny' ? [explainDenial(verdict, options.locale)] : []),
    ...(windows ? [describeDenials(windows, options.locale)] : []),
  ]
  if (reasons.length > 0) return { decision: 'deny', reason: reasons.join('\n\n') } as const
  return verdict.decision === 'ask' ? seekApproval(call, verdict, options) : undefined
}
