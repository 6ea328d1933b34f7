import { checkForGitBash, describeDenials } from '../../executor/check.ts'
import { explainDenial, explainQuestion } from '../../guard/explain.ts'
import { namesGit } from '../../guard/judge.ts'
import { recordFindings } from '../../log/write.ts'
import { inspect } from '../../repo/inspect.ts'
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

function answerCall(call: ShellCall, { agent, locale, userWide, platform }: HookOptions): Reply {
  const { command, cwd, shell } = call
  const { title, noObjection, deny, ask } = AGENTS[agent]
  const { config, problems } = readUserSettings(locale)
  const verdict = inspect(command, { cwd, config, locale, shell, commitOnlyWhereAdopted: userWide })

  const runsInGitBash = agent === 'claude' && platform === 'win32' && shell === 'bash' && config.enforce !== false
  const windows = runsInGitBash ? checkForGitBash(command) : undefined
  const windowsDenials = windows?.denials ?? []

  const denials: string[] = []
  if (verdict.decision === 'deny') denials.push(explainDenial(verdict, locale))
  if (windows && windowsDenials.length > 0) denials.push(describeDenials(windows, locale))

  const question = denials.length === 0 && verdict.decision === 'ask'
  const asked = question && ask && !call.promptsAreOff ? ask(explainQuestion(verdict, locale)) : undefined
  if (question && !asked) denials.push(explainDenial(verdict, locale, cannotAsk(title)[locale]))
  const answer = asked ?? (denials.length > 0 ? deny(denials.join('\n\n')) : undefined)

  const decision: 'ask' | 'deny' = asked ? 'ask' : 'deny'
  const findings = [...verdict.findings, ...windowsDenials.map(({ rule }) => ({ rule, words: '' }))]
  const logError = recordFindings({ source: agent, cwd, findings: findings.map((found) => ({ ...found, decision })) })

  const notes = [...problems, ...(verdict.warnings ?? []), verdict.internalError, logError?.message]
  const stderr = notes.flatMap((note) => (note === undefined ? [] : `gitkeel: ${note}\n`)).join('')
  return { status: 0, stdout: answer ? JSON.stringify(answer) : noObjection, stderr }
}

const cannotAsk = (title: string) => ({
  en: `It needs the user's approval, and ${title} cannot ask for that here.`,
  zh: `此调用需要用户批准，而 ${title} 在此处无法发起询问。`,
})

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
