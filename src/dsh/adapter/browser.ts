// The adapter's browser half. The browser's `Context` has other services than Node's, so it is described here.
import type { Channel, Endpoints } from '../page/protocol.ts'

interface SlotEntry {
  readonly name: string
  readonly key?: string
  readonly id?: string
  readonly order?: number
  label?(): string
}

export interface SessionEvent {
  readonly type: string
  readonly seq: number
  readonly surfaceOp?: unknown
  readonly data: unknown
}

interface Match {
  readonly event: SessionEvent
  readonly location: unknown
}

interface RowRegistry {
  register(definition: object): unknown
}

type RpcResult = { ok: true; value: unknown } | { ok: false; error: { message: string } }

export interface BrowserContext {
  inject(services: string[], start: (ctx: BrowserContext) => void): unknown
  effect(start: () => () => void): unknown
  on(event: 'connection/reset', listener: () => void): unknown
  readonly locale: { subscribe(listener: () => void): () => void; getSnapshot(): { readonly active: string } }
  readonly connection: {
    readonly rpc: { call(channel: string, endpoint: string, payload: object, signal: AbortSignal): Promise<RpcResult> }
  }
  readonly slots: {
    inject(slot: string, register: () => () => void): unknown
    register(entry: SlotEntry, view: (props: never) => unknown): () => void
  }
  /** DSH 0.1 */
  readonly conversationEvents: RowRegistry
  /** DSH 0.2 */
  readonly uiConversation: { readonly events: RowRegistry }
}

type Remote<Api> = {
  readonly [Name in keyof Api]: Api[Name] extends (request: infer Request) => infer Reply
    ? (request: Request) => Promise<Awaited<Reply>>
    : never
}

export type Client<Name extends Channel> = Remote<Endpoints[Name]>

const PATIENCE_MS = 15_000

/** A call that rejects may still have reached the host. */
export function clientOf<Name extends Channel>({ connection }: BrowserContext, channel: Name): Client<Name> {
  const callTo = (endpoint: string) => async (request: object) => {
    // Only DSH 0.1 has `api`. channel.ts says where each host serves a plugin.
    const [base, method] = 'api' in connection ? [`/${channel}`, endpoint] : ['/api', `${channel}/${endpoint}`]
    const result = await connection.rpc.call(base, method, request, AbortSignal.timeout(PATIENCE_MS))
    if (!result.ok) throw new Error(result.error.message)
    return result.value
  }
  return new Proxy({} as Client<Name>, { get: (_target, endpoint: string) => callTo(endpoint) })
}

/** Has `amend` see each slash command, typed or picked from a menu, before it is sent. Neither host has a hook for it. */
export function amendCommands({ connection: { rpc } }: BrowserContext, amend: (line: string) => Promise<string>) {
  const { call } = rpc
  rpc.call = async (channel, endpoint, payload, signal) => {
    if (endpoint !== 'commands/execute') return call.call(rpc, channel, endpoint, payload, signal)
    const { args } = payload as { args: { line: string } }
    return call.call(rpc, channel, endpoint, { ...payload, args: { ...args, line: await amend(args.line) } }, signal)
  }
  return () => void (rpc.call = call)
}

export function fillSlot<Props>(ctx: BrowserContext, entry: SlotEntry, view: (props: Props) => unknown): void {
  ctx.slots.inject(entry.name, () => ctx.slots.register(entry, view))
}

/** A tab of Settings → Plugins in DSH 0.1. In 0.2, the plugin's page in the Plugins panel, and a section of Settings. */
export function addSettingsPage(ctx: BrowserContext, view: () => unknown): void {
  const tab = { id: 'gitkeel', order: 20, label: () => 'Gitkeel' }
  ctx.inject(['settingsScope'], (child) => fillSlot(child, { ...tab, name: 'settings.plugins.tab' }, view))
  ctx.inject(['configForms'], (child) => fillSlot(child, { ...tab, name: 'settings.section' }, view))
  fillSlot(ctx, { name: 'plugins.bundle.config', key: 'dsh-gitkeel' }, view)
}

/** A kind of row in the chat, made from the session's log and so the same after a reload. */
export interface ChatRow<Data> {
  readonly kind: string
  /** Events with the same id make one row. */
  idOf(event: SessionEvent): string | undefined
  /** What the row shows, if there is anything to show. It stands where the last of its events does. */
  dataOf(events: readonly SessionEvent[]): Data | undefined
}

export function addChatRow<Data>(ctx: BrowserContext, row: ChatRow<Data>, view: (data: Data) => unknown): void {
  const { kind, idOf, dataOf } = row
  const definition = {
    kind,
    target: 'chat',
    // No event is a start, since the loaded part of the log may begin after it.
    match(event: SessionEvent) {
      const id = idOf(event)
      return id === undefined ? null : { id, role: 'update' }
    },
    start: () => null,
    update: () => null,
    buildViewNode({ key, id, matches }: { key: string; id: string; matches: readonly Match[] }) {
      const data = dataOf(matches.map(({ event }) => event))
      if (data === undefined) return null
      const { event, location } = matches.at(-1)!
      // `groupTree` keeps the row in view when DSH 0.2 folds the steps of a finished turn.
      const place = { anchorSeq: event.seq, location, groupTree: 'turn' }
      return { key, id, kind, target: 'chat', visibility: 'visible', data, ...place }
    },
  }
  ctx.inject(['conversationEvents'], (child) => void child.conversationEvents.register(definition))
  ctx.inject(['uiConversation'], (child) => void child.uiConversation.events.register(definition))
  fillSlot(ctx, { name: 'conversation.chat.node', key: kind }, ({ node }: { node: { data: Data } }) => view(node.data))
}

export interface ChatToolEvent {
  readonly callId: string
  /** A result names its tool only when the call came from the model's code. */
  readonly name?: string
  readonly result?: { readonly text: string; readonly isError: boolean }
}

interface ToolOutput {
  readonly isError?: boolean
  readonly content?: readonly (ToolOutput & { readonly type: string; readonly text?: string })[]
}

function resultOf(output: ToolOutput): ChatToolEvent['result'] {
  // DSH 0.1 wraps the output in a block of its own.
  const { content = [], isError = false } = output.content?.find(({ type }) => type === 'tool-result') ?? output
  return { text: content.map(({ text }) => text).join(''), isError }
}

export function toolEventOf({ type, surfaceOp, data }: SessionEvent): ChatToolEvent | undefined {
  if (type === 'tool/call') return data as ChatToolEvent
  if (type === 'tool/result' && surfaceOp === 'append') {
    const { message } = data as { message: ToolOutput & { source: { callId: string } } }
    return { callId: message.source.callId, result: resultOf(message) }
  }
  if (type === 'tool/code-dispatch' || type === 'tool/ptc-dispatch') {
    const nested = data as ToolOutput & { subCallId: string; name: string }
    return { callId: nested.subCallId, name: nested.name, result: resultOf(nested) }
  }
  return undefined
}
