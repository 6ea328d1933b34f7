import { printable } from '../../report/paint.ts'
import { Failure } from '../../text/failure.ts'
import { AGENTS, isAgentName } from '../agents/index.ts'
import { findRequest, grant, GRANT_MINUTES, type Approval } from '../allow/store.ts'
import { confirm } from '../confirm.ts'
import { paint, print, printJson, say, type ExitCode } from '../output.ts'
import { shortPath } from '../short-path.ts'
import { writeAll } from '../stdio.ts'

export interface AllowOptions {
  readonly yes?: boolean
  readonly json?: boolean
}

export function allow(code: string, options: AllowOptions): ExitCode {
  const request = findRequest(code.toLowerCase())
  if (!request) {
    throw new Failure({
      en: `No call is waiting under the code ${code}. A code works once, within a day; have the agent send the call again.`,
      zh: `没有等待批准的调用使用代码 ${code}。代码只能在一天内使用一次；请让智能体重新发送该调用。`,
    })
  }
  writeAll(options.json ? 2 : 1, `${describe(request)}\n\n`)
  const allowed = confirm({ en: 'Allow it, once?', zh: '是否放行（仅此一次）？' }, options)
  if (allowed) grant(request)

  const { agent, command, cwd, verdict } = request
  if (options.json) printJson({ allowed, agent, command, cwd, findings: verdict.findings })
  else print(allowed ? `${paint('green', '✓')} ${say(ALLOWED)}` : say({ en: 'Not allowed.', zh: '未放行。' }))
  return allowed ? 0 : 1
}

const ALLOWED = {
  en: `Allowed once, for ${GRANT_MINUTES} minutes. Tell the agent to send the same call again.`,
  zh: `已放行一次，${GRANT_MINUTES} 分钟内有效。请让智能体重新发送同一调用。`,
}

function describe({ agent, command, cwd, verdict }: Approval): string {
  const [title, folder] = [isAgentName(agent) ? AGENTS[agent].title : agent, shortPath(cwd)]
  return [
    say({ en: `${title} wants to run this in ${folder}:`, zh: `${title} 想在 ${folder} 中运行：` }),
    paint('bold', printable(command).replace(/^/gm, '  ')),
    '',
    ...verdict.findings.map(({ rule, message }) => `${paint('yellow', `[${rule}]`)} ${printable(message)}`),
  ].join('\n')
}
