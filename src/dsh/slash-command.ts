import { parseArgs, type ParseArgsOptionsConfig } from 'node:util'
import type { Context } from '@deepseek-ai/cordis'
import type { CommandDefinition, CommandResult } from '@deepseek-ai/dsh-commands'
import { attempt, messageOf } from '../text/failure.ts'
import type { Locale, Message } from '../text/message.ts'

export interface SlashCommand extends Omit<CommandDefinition, 'description'> {
  readonly description: Message
}

/** The host takes a description in one language, so the command is registered anew when the user's changes. */
export function registerSlashCommand(ctx: Context, command: SlashCommand): void {
  let registered: { readonly locale: Locale; withdraw(): void } | undefined

  function followLanguage(): void {
    const locale = ctx.gitkeel.locale()
    if (locale === registered?.locale) return
    registered?.withdraw()
    registered = { locale, withdraw: ctx.commands.register({ ...command, description: command.description[locale] }) }
  }

  followLanguage()
  ctx.on('gitkeel/settings', followLanguage)
}

/** Reads what follows a command's name, where quotes keep a path with spaces whole. Gives nothing for a wrong option. */
export function readArguments<const Options extends ParseArgsOptionsConfig>(input: string, options: Options) {
  const args = [...input.matchAll(/"([^"]*)"|'([^']*)'|\S+/g)].map(([word, double, single]) => double ?? single ?? word)
  return attempt(() => parseArgs({ args, options, allowPositionals: true }))
}

export type Reply = CommandResult & { readonly text: string }

/** The host would show a thrown error as a failed request, and in English. */
export function replyWith(ctx: Context, work: Promise<string>): Promise<Reply> {
  return work.then(
    (text) => ({ kind: 'success', text }),
    (error: unknown) => ({ kind: 'error', text: messageOf(error)[ctx.gitkeel.locale()] }),
  )
}

export function usage(ctx: Context, synopsis: string): Reply {
  return { kind: 'error', text: { en: `Usage: ${synopsis}`, zh: `用法：${synopsis}` }[ctx.gitkeel.locale()] }
}
