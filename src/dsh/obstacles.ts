// Settings that are well formed, and still name something that this machine or this host lacks.
import type { Context } from '@deepseek-ai/cordis'
import type { Settings } from '../config/table.ts'
import { findExecutable } from '../repo/executable.ts'
import { isExecutable, statOf } from '../repo/files.ts'
import type { Message } from '../text/message.ts'
import { hasFreshSubagents } from './adapter/subagents.ts'
import type { FieldProblem } from './page/protocol.ts'

const NO_GH: Message = {
  en: 'gh is not on PATH. Install it from https://cli.github.com, or give its path in the settings.',
  zh: 'PATH 中没有 gh。请从 https://cli.github.com 安装，或在设置中填写其路径。',
}

const NO_LOGIN: Message = {
  en: 'gh is not logged in. Run "gh auth login".',
  zh: 'gh 尚未登录。请运行“gh auth login”。',
}

const LOGIN_TIMEOUT_MS = 3000

const noProgram = (name: string): Message => ({
  en: `There is no program "${name}" on this machine.`,
  zh: `本机没有程序“${name}”。`,
})

function canRun(name: string): boolean {
  const path = findExecutable(name, process.env)
  return path !== undefined && statOf(path)?.isFile() === true && isExecutable(path)
}

function ghObstacle(ghPath: string): Message | undefined {
  if (canRun(ghPath || 'gh')) return undefined
  return ghPath ? noProgram(ghPath) : NO_GH
}

/** `gh auth token` asks no server. Any other failure, as from a gh too old to have it, proves nothing. */
export async function loginObstacle(ghPath: string, cwd: string): Promise<Message | undefined> {
  const { Gh } = await import('../github/gh/gh.ts')
  return new Gh({ cwd, path: ghPath || undefined, timeoutMs: LOGIN_TIMEOUT_MS })
    .stream(['auth', 'token'], () => {})
    .then(
      () => undefined,
      ({ message }: Error) => (/no oauth token/i.test(message) ? NO_LOGIN : undefined),
    )
}

export function providerObstacle(ctx: Context, provider: string): Message | undefined {
  if (hasFreshSubagents(ctx, provider)) return undefined
  return {
    en: `This host has no subagent provider "${provider}" that starts workers with a fresh context (review.subagentProvider).`,
    zh: `宿主没有能以全新上下文启动子智能体的提供方“${provider}”（review.subagentProvider）。`,
  }
}

/** Each keeps a part from working, and its path begins with that part's name. */
export function obstaclesIn(ctx: Context, { github, review, gitBash: { shellPath } }: Settings): FieldProblem[] {
  const found = {
    'github.ghPath': ghObstacle(github.ghPath),
    'review.subagentProvider': providerObstacle(ctx, review.subagentProvider),
    'gitBash.shellPath': shellPath === '' || canRun(shellPath) ? undefined : noProgram(shellPath),
  }
  return Object.entries(found).flatMap(([id, message]) => (message ? { path: id.split('.'), message } : []))
}
