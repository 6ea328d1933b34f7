// Whether each part can work, and what else is amiss, for `/gitkeel` and the settings page.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { Message } from '../text/message.ts'
import { loginObstacle, obstaclesIn } from './obstacles.ts'
import { BASH_UNWATCHED, type PartStatus } from './page/protocol.ts'
import type { PartId } from './service.ts'

export const PARTS: readonly PartId[] = ['github', 'review', 'gitBash']

export const SWITCHED_OFF: Message = { en: 'It is switched off in the settings.', zh: '已在设置中关闭。' }
const ROW_DISABLED: Message = { en: 'Its row is disabled in this profile.', zh: '其条目在当前配置中被禁用。' }
const WINDOWS_ONLY: Message = { en: 'It is for Windows only.', zh: '仅适用于 Windows。' }

/** Earlier guards that can run beside ours, since they own no tool. */
const OTHER_GUARDS = /dsh-(git-conventions|worktree-(approval|guard))/

const otherGuard = (plugin: string): Message => ({
  en: `${plugin} is still installed and judges commands too, by its own settings.`,
  zh: `${plugin} 仍已安装，并会按它自己的设置检查命令。`,
})

export const isForThisSystem = ({ gitkeel }: Context, id: PartId): boolean =>
  id !== 'gitBash' || process.platform === 'win32' || gitkeel.statuses.has(id)

/** The page asks every few seconds, and has no agent. With one, its session counts too, and gh is asked for its login. */
export async function partStatus(ctx: Context, id: PartId, agent?: Agent): Promise<PartStatus> {
  const settings = ctx.gitkeel.settings()
  if (!settings[id].enabled) return { on: false, note: SWITCHED_OFF }
  const status = await ctx.gitkeel.statuses.get(id)?.(agent)
  if (!status) return { on: false, note: isForThisSystem(ctx, id) ? ROW_DISABLED : WINDOWS_ONLY }
  if (!status.on) return status
  let note = obstaclesIn(ctx, settings).find(({ path }) => path[0] === id)?.message
  if (agent && id === 'github') note ??= await loginObstacle(settings.github.ghPath, ctx.gitkeel.directory(agent))
  return note ? { on: false, note } : status
}

export function warningsOf(ctx: Context): Message[] {
  const rows = [...(ctx.get('loader')?.entries() ?? [])].filter((row) => !row.disabled)
  return [
    ...ctx.gitkeel.problems(),
    ...(ctx.gitkeel.settings().tools.includes('bash') ? [] : [BASH_UNWATCHED]),
    ...rows.flatMap((row) => OTHER_GUARDS.exec(row.options.name)?.[0] ?? []).map(otherGuard),
  ]
}
