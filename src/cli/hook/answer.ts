import { checkForGitBash, describeDenials, type GitBashCheck } from '../../git-bash/check.ts'
import { explainDenial, explainQuestion } from '../../guard/explain.ts'
import { namesGit } from '../../guard/judge.ts'
import type { Verdict } from '../../guard/verdict.ts'
import { recordFindings } from '../../log/write.ts'
import { inspect } from '../../inspect.ts'
import type { Locale } from '../../text/message.ts'
import { AGENTS, type AgentName } from '../agents.ts'
import { readUserSettings } from '../user-settings.ts'
import { readEvent, type ShellCall } from './event.ts'

export interface HookOptions {
  readonly agent: AgentName
  readonly locale: Locale
  /** The hook watches all of the user's projects. */
  readonly userWide: boolean
  readonly platform: NodeJS.Platform
}

export interface Reply {
  /** Every agent takes 2 as a denial, with the reason on standard error. */
  readonly status: 0 | 2
  readonly stdout: string
  readonly stderr: string
}

/** Never throws: to an agent, a hook that crashes has no objection. */
export function answerEvent(input: string, options: HookOptions): Reply {
  try {
    const call = readEvent(input, options.agent, options.platform)
    return call ? answerCall(call, options) : { status: 0, stdout: AGENTS[options.agent].noObjection, stderr: '' }
  } catch (error) {
    return answerFault(input, error as Error, options)
  }
}

function answerCall(call: ShellCall, options: HookOptions): Reply {
  const { agent, locale, userWide } = options
  const { command, cwd, shell } = call
  const { config, problems } = readUserSettings(locale)
  const judged = inspect(command, { cwd, config, locale, shell, commitOnlyWhereAdopted: userWide })
  const verdict = { ...judged, warnings: [...problems, ...(judged.warnings ?? [])] }
  const windows = config.enforce === false ? undefined : windowsDenial(call, options)

  const objection = objectionTo(call, verdict, windows, options)
  const found = [...verdict.findings, ...(windows?.denials ?? []).map(({ rule }) => ({ rule, words: '' }))]
  const findings = found.map(({ rule, words }) => ({ rule, words, decision: objection?.decision ?? 'deny' }))
  const logError = recordFindings({ source: agent, cwd, findings })

  const notes = [...verdict.warnings, verdict.internalError, logError?.message].filter((note) => note !== undefined)
  const stdout = objection ? JSON.stringify(objection.answer) : AGENTS[agent].noObjection
  return { status: 0, stdout, stderr: notes.map((note) => `gitkeel: ${note}\n`).join('') }
}

/** Of the three agents, only Claude Code gives its commands to Git Bash. */
function windowsDenial({ command, shell }: ShellCall, { agent, platform }: HookOptions): GitBashCheck | undefined {
  const check = agent === 'claude' && platform === 'win32' && shell === 'bash' ? checkForGitBash(command) : undefined
  return check?.denials.length ? check : undefined
}

function objectionTo(
  { promptsAreOff }: ShellCall,
  verdict: Verdict,
  windows: GitBashCheck | undefined,
  { agent, locale }: HookOptions,
): { decision: 'ask' | 'deny'; answer: object } | undefined {
  const { title, deny, ask } = AGENTS[agent]
  const reasons = [
    ...(verdict.decision === 'deny' ? [explainDenial(verdict, locale)] : []),
    ...(windows ? [describeDenials(windows, locale)] : []),
  ]
  if (reasons.length > 0) return { decision: 'deny', answer: deny(reasons.join('\n\n')) }
  if (verdict.decision === 'allow') return undefined
  if (ask && !promptsAreOff) return { decision: 'ask', answer: ask(explainQuestion(verdict, locale)) }

  const cannotAsk = {
    en: `It needs the user's approval, and ${title} cannot ask for that here.`,
    zh: `此调用需要用户批准，而 ${title} 在此处无法发起询问。`,
  }
  return { decision: 'deny', answer: deny(explainDenial(verdict, locale, cannotAsk[locale])) }
}

function answerFault(input: string, { message }: Error, { agent, locale }: HookOptions): Reply {
  const cause = {
    en: `gitkeel could not judge this ${AGENTS[agent].title} event: ${message}.`,
    zh: `gitkeel 无法判定这个 ${AGENTS[agent].title} 事件：${message}。`,
  }[locale]
  if (!namesGit(unescaped(input))) return { status: 0, stdout: AGENTS[agent].noObjection, stderr: `${cause}\n` }

  recordFindings({ source: agent, cwd: '', findings: [{ rule: 'unreadable', decision: 'deny', words: '' }] })
  const outcome = {
    en: 'It names git or gh, so it was denied and nothing in it ran. Ask the user to run gitkeel doctor.',
    zh: '其中出现了 git 或 gh，因此已被拒绝，命令均未执行。请让用户运行 gitkeel doctor。',
  }[locale]
  return { status: 2, stdout: '', stderr: `${cause}\n${outcome}\n` }
}

/** In JSON that does not parse, the `n` of `\ngit` would hide the start of the word. */
function unescaped(json: string): string {
  return json.replace(/\\(?:u[\da-fA-F]{4}|[bfnrt"\\/])/g, (escape) => JSON.parse(`"${escape}"`))
}
