import { examine, judge } from '../../guard/judge.ts'
import type { GuardSettings } from '../../guard/settings.ts'
import type { ShellName } from '../../guard/shells.ts'
import { verdictOf, type Decision, type Verdict } from '../../guard/verdict.ts'
import type { Locale } from '../../text/message.ts'

export interface Trial {
  readonly command: string
  readonly settings: GuardSettings
  /** The language in which the host speaks to the agent. */
  readonly agentLocale: Locale
  readonly shell: ShellName
}

export interface TrialResult {
  /** `depends`: nothing is certain without the repository, and `verdict` holds what may be found there. */
  readonly outcome: Decision | 'depends' | 'unwatched'
  readonly verdict: Verdict
  readonly dependsOnRepository?: boolean | undefined
}

/** Judges a command as the host judges a call of the agent's shell tool. */
export function tryOut({ command, settings, agentLocale: locale, shell }: Trial): TrialResult {
  if (shell === 'bash' && !settings.tools.includes(shell)) return { outcome: 'unwatched', verdict: verdictOf([]) }
  const { verdict, dependsOnRepository } = examine(command, { settings, locale, shell })
  if (verdict.decision !== 'allow') return { outcome: verdict.decision, verdict, dependsOnRepository }
  const doubts = judge(command, { settings: { ...settings, unresolved: 'ask' }, locale, shell })
  if (doubts.decision !== 'allow') return { outcome: 'depends', verdict: doubts }
  return { outcome: 'allow', verdict, dependsOnRepository }
}
