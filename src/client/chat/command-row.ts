// Reads the plugin's slash commands out of a session's log.
import type { ChatRow, SessionEvent } from '../../dsh/adapter/browser.ts'
import { REPORT_ID_PREFIX } from '../../dsh/page/protocol.ts'

export const COMMANDS = ['gitkeel', 'review']

export interface ChatCommand {
  readonly commandId: string
  readonly name: string
  readonly args?: string
  /** How the command ended. A review may go on after that. */
  readonly done?: { readonly kind: string; readonly text?: string }
  /** The report of a review, as it was left for the agent. */
  readonly report?: string
}

interface InboxMessage {
  readonly id: string
  readonly content: readonly { readonly text?: string }[]
}

function reportIn({ type, data }: SessionEvent): InboxMessage | undefined {
  if (type !== 'agent/inbox/spliced') return undefined
  return (data as { inserted: InboxMessage[] }).inserted.find(({ id }) => id.startsWith(REPORT_ID_PREFIX))
}

export const commandRow: ChatRow<ChatCommand> = {
  kind: 'gitkeel-command',
  idOf(event) {
    const isCommand = event.type === 'command/run' || event.type === 'command/done'
    return isCommand ? (event.data as ChatCommand).commandId : reportIn(event)?.id.slice(REPORT_ID_PREFIX.length)
  },
  dataOf(events) {
    const dataOf = (wanted: string) => events.find(({ type }) => type === wanted)?.data
    const run = dataOf('command/run') as ChatCommand | undefined
    if (!run || !COMMANDS.includes(run.name)) return undefined
    const report = events.map(reportIn).find(Boolean)?.content.at(-1)?.text
    return { ...run, done: dataOf('command/done') as ChatCommand['done'], report }
  },
}
