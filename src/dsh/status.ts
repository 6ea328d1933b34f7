// The `/gitkeel` command: which parts are on, and why any is off.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type Schema from '@deepseek-ai/schemastery'
import { captionOf } from '../config/caption.ts'
import { completeSettings } from '../config/read-settings.ts'
import { Settings } from '../config/settings.ts'
import { levelOf } from '../guard/policy.ts'
import { builtInRules } from '../guard/rules/index.ts'
import { levels } from '../guard/settings.ts'
import type { Locale, Message } from '../text/message.ts'
import type { PartId, PartStatus } from './service.ts'

const PARTS: readonly PartId[] = ['github', 'review', 'gitBash']

/** Earlier guards that can run beside ours, since they own no tool. */
const OTHER_GUARDS = /dsh-(git-conventions|worktree-(approval|guard))/

const words = {
  guard: { en: 'Guard', zh: '守卫' },
  on: { en: ': on. ', zh: '：已开启。' },
  off: { en: ': off. ', zh: '：已关闭。' },
  switchedOff: { en: 'It is switched off in the settings.', zh: '已在设置中关闭。' },
  notMounted: { en: 'Its row is disabled in this profile.', zh: '其条目在当前配置中被禁用。' },
  windowsOnly: { en: 'It is for Windows only.', zh: '仅适用于 Windows。' },
  watching: (tools: string) => ({ en: `Watching: ${tools}.`, zh: `监视的工具：${tools}。` }),
  otherGuard: (plugin: string) => ({
    en: `${plugin} is still installed and judges commands too, by its own settings.`,
    zh: `${plugin} 仍已安装，并会按它自己的设置检查命令。`,
  }),
  unknownSetting: (path: string) => ({
    en: `There is no setting ${path}, so it has no effect.`,
    zh: `不存在设置 ${path}，它不会生效。`,
  }),
  badSettings: (cause: string) => ({
    en: `The saved settings are invalid, so the defaults apply until you correct them: ${cause}`,
    zh: `已保存的设置无效，修正之前将使用默认值：${cause}`,
  }),
}

function line(label: Message, { on, note }: PartStatus, locale: Locale): string {
  return `${label[locale]}${(on ? words.on : words.off)[locale]}${note?.[locale] ?? ''}`.trimEnd()
}

function guardLines(settings: Settings, locale: Locale): string[] {
  if (!settings.enforce) return [line(words.guard, { on: false, note: words.switchedOff }, locale)]
  const rules = builtInRules.map(({ id }) => id)
  const byLevel = levels.flatMap((level) => {
    const ids = rules.filter((id) => levelOf(id, completeSettings(settings)) === level)
    return ids.length > 0 ? `  ${level}: ${ids.join(', ')}` : []
  })
  const tools = new Set([...settings.tools, 'pwsh'])
  return [line(words.guard, { on: true, note: words.watching([...tools].join(', ')) }, locale), ...byLevel]
}

async function partStatus({ gitkeel }: Context, id: PartId, agent: Agent): Promise<PartStatus> {
  if (!gitkeel.settings()[id].enabled) return { on: false, note: words.switchedOff }
  const otherSystem = id === 'gitBash' && process.platform !== 'win32'
  return gitkeel.statusOf(id)?.(agent) ?? { on: false, note: otherSystem ? words.windowsOnly : words.notMounted }
}

/** The host lets a misspelt key through without a word. */
function unknownPaths(values: object, { dict = {} }: Schema): string[] {
  return Object.entries(values).flatMap(([key, value]) => {
    if (!Object.hasOwn(dict, key)) return key
    return dict[key]!.type === 'object' ? unknownPaths(value, dict[key]!).map((path) => `${key}.${path}`) : []
  })
}

function warnings(ctx: Context): Message[] {
  const rows = [...(ctx.get('loader')?.entries() ?? [])].filter((row) => !row.disabled)
  const error = ctx.gitkeel.settingsError()
  return [
    ...(error ? [words.badSettings(error.message)] : []),
    ...unknownPaths(ctx.gitkeel.settings(), Settings).map(words.unknownSetting),
    ...rows.flatMap((row) => OTHER_GUARDS.exec(row.options.name)?.[0] ?? []).map(words.otherGuard),
  ]
}

async function describe(ctx: Context, agent: Agent): Promise<string> {
  const locale = ctx.gitkeel.locale()
  const lines = guardLines(ctx.gitkeel.settings(), locale)
  for (const id of PARTS) {
    lines.push(line(captionOf(Settings.dict![id]!).label, await partStatus(ctx, id, agent), locale))
  }
  return [...lines, ...warnings(ctx).map((warning) => warning[locale])].join('\n')
}

export function installStatusCommand(ctx: Context): void {
  ctx.commands.register({
    name: 'gitkeel',
    description: 'Show which parts of Gitkeel are on',
    handler: async ({ agent }) => ({ kind: 'success', text: await describe(ctx, agent) }),
  })
}
