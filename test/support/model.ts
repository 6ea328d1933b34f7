// A scripted model on loopback, for either host.
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { chatCompletions, messages } from './dsh/model-protocols.ts'

export interface ToolCall {
  readonly tool: string
  readonly args: Record<string, unknown>
}

/** One reply of the model: a tool call, or prose that ends the turn. */
export type Reply = ToolCall | { readonly text: string }

/** A reply, or an HTTP error such as `{ status: 402, error: 'Insufficient Balance' }`. */
export type Step = Reply | { readonly status: number; readonly error: string }

/** In the shape of the chat-completions protocol, whichever the host spoke. */
export interface ModelRequest {
  readonly messages: readonly { readonly role: string; readonly content: string }[]
  readonly tools?: readonly { readonly function: { readonly name: string; readonly description: string } }[]
}

export interface Turn {
  /** The user message that chose this script. */
  readonly prompt: string
  /** What each tool call since that message returned. */
  readonly results: readonly string[]
  readonly request: ModelRequest
}

/** Steps in order, or a function that picks the next. With no step left, the model replies with `results` as JSON. */
export type Script = readonly Step[] | ((turn: Turn) => Step | undefined | Promise<Step | undefined>)

/** Scripts by the text that a paragraph of a user message starts with. The latest such message decides. */
export type Scripts = Record<string, Script>

export interface Model {
  readonly url: string
  /** Open to change, so that one host can serve many tests. */
  readonly scripts: Scripts
  /** Every request of an agent, oldest first. */
  readonly requests: ModelRequest[]
  close(): void
}

export const bash = (command: string, more?: Record<string, unknown>): ToolCall => ({
  tool: 'bash',
  args: { command, description: 'Scripted command', ...more },
})

const toolResults = (history: ModelRequest['messages']): string[] =>
  history.filter(({ role }) => role === 'tool').map(({ content }) => content)

/** DSH 0.2 takes no persona, so a review worker's leads its prompt. */
const hasParagraph = (text: string, start: string): boolean => `\n\n${text}`.includes(`\n\n${start}`)

async function nextStep(scripts: Scripts, request: ModelRequest): Promise<Step> {
  for (const [index, { role, content: prompt }] of [...request.messages.entries()].reverse()) {
    const script = Object.entries(scripts).find(([start]) => role === 'user' && hasParagraph(prompt, start))?.[1]
    if (!script) continue
    const results = toolResults(request.messages.slice(index))
    const step = typeof script === 'function' ? await script({ prompt, results, request }) : script[results.length]
    return step ?? { text: JSON.stringify(results) }
  }
  return { text: '[]' }
}

export async function startModel(initial: Scripts = {}): Promise<Model> {
  const scripts = { ...initial }
  const requests: ModelRequest[] = []
  const server = createServer(async (incoming, response) => {
    const protocol = [messages, chatCompletions].find(({ path }) => incoming.url!.endsWith(path))
    if (!protocol) return response.writeHead(404).end('{}')
    const request = protocol.read((await json(incoming)) as never)
    // The host also asks for a session title, and offers no tools then.
    const fromAgent = Boolean(request.tools?.length)
    const id = `call_${fromAgent ? requests.push(request) : 0}`
    const step = fromAgent ? await nextStep(scripts, request) : { text: 'Title' }
    if ('status' in step) return response.writeHead(step.status).end(JSON.stringify({ error: { message: step.error } }))
    return response.writeHead(200, { 'content-type': 'text/event-stream' }).end(protocol.stream(step, id))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    scripts,
    requests,
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
}
