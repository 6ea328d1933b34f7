// The `/gitkeel` command: which parts are on, why any is off, and what is wrong in the settings.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { settingsTable, type Settings } from '../config/table.ts'
import { levels } from '../guard/settings.ts'
import { conventionsAt } from '../inspect.ts'
import type { Locale, Message } from '../text/message.ts'
import type { PartStatus } from './page/protocol.ts'
import { PARTS, partStatus, SWITCHED_OFF, warningsOf } from './part-status.ts'
import { readArguments, registerSlashCommand, replyWith, usage } from './slash-command.ts'

const HINT = '[undo [--list | --dry-run | --yes] [ID] [PATH...]]'

const UNDO_OPTIONS = { list: { type: 'boolean' }, 'dry-run': { type: 'boolean' }, yes: { type: 'boolean' } } as const

const words = {
  description: {
    en: 'Show which parts of Gitkeel are on, or undo a loss',
    zh: '查看 Gitkeel 各项功能是否开启，或找回丢失的工作',
  },
  guard: { en: 'Guard', zh: '守卫' },
  on: { en: ': on. ', zh: '：已开启。' },
  off: { en: ': off. ', zh: '：已关闭。' },
  watching: (tools: string) => ({ en: `Watching: ${tools}.`, zh: `监视的工具：${tools}。` }),
  protecting: (branches: string) => ({
    en: `Protected branches: ${branches || 'none in the settings'}.`,
    zh: `受保护分支：${branches || '设置中没有'}。`,
  }),
  protectingAll: {
    en: 'Protected branches: all, until the settings are corrected.',
    zh: '受保护分支：设置修正之前为全部分支。',
  },
}

function line(label: Message, { on, note }: PartStatus, locale: Locale): string {
  return `${label[locale]}${(on ? words.on : words.off)[locale]}${note?.[locale] ?? ''}`.trimEnd()
}

function guardLines(settings: Settings, locale: Locale): string[] {
  const { enforce, customRules, tools, protectedBranches, protectionProblems } = settings
  if (!enforce) return [line(words.guard, { on: false, note: SWITCHED_OFF }, locale)]
  const ownLevels = customRules.map(({ id, decision }) => [id, settings.rules[id] ?? decision])
  const rules = { ...settings.rules, ...Object.fromEntries(ownLevels) } as Settings['rules']
  const byLevel = levels.flatMap((level) => {
    const ids = Object.keys(rules).filter((id) => rules[id] === level)
    return ids.length > 0 ? `  ${level}: ${ids.join(', ')}` : []
  })
  const watching = words.watching([...new Set([...tools, 'pwsh'])].join(', '))
  const protecting = protectionProblems ? words.protectingAll : words.protecting(protectedBranches.join(', '))
  return [
    line(words.guard, { on: true, note: watching }, locale),
    ...byLevel,
    ...(rules['protected-branch'] === 'off' ? [] : [`  ${protecting[locale]}`]),
  ]
}

async function describe(ctx: Context, agent: Agent): Promise<string> {
  const locale = ctx.gitkeel.locale()
  const lines = guardLines(ctx.gitkeel.settings(), locale)
  for (const id of PARTS) {
    lines.push(line(settingsTable.properties[id].label, await partStatus(ctx, id, agent), locale))
  }
  const warnings = [...warningsOf(ctx), ...conventionsAt(ctx.gitkeel.directory(agent)).problems]
  return [...lines, ...warnings.map((warning) => warning[locale])].join('\n')
}

export function installStatusCommand(ctx: Context): void {
  registerSlashCommand(ctx, {
    name: 'gitkeel',
    description: words.description,
    input: { hint: HINT },
    async handler(invocation) {
      const { agent, rawInput } = invocation
      if (rawInput.trim() === '') return replyWith(ctx, describe(ctx, agent))
      const read = readArguments(rawInput, UNDO_OPTIONS)
      if (read?.positionals[0] !== 'undo') return usage(ctx, `/gitkeel ${HINT}`)
      const { undo } = await import('./undo-command.ts')
      return replyWith(ctx, undo(ctx, invocation, { ...read.values, operands: read.positionals.slice(1) }))
    },
  })
}
