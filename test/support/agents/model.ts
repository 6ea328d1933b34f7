import { once } from 'node:events'
import { createServer, type Server } from 'node:http'
import { json } from 'node:stream/consumers'
import { FORMATS, type RequestBody, type ToolResult, type Turn } from './model-formats.ts'

export interface ModelRequest {
  /** As the agent sent it, in its vendor's format. */
  readonly body: RequestBody
  readonly results: readonly ToolResult[]
  /** False for an agent's side jobs, such as naming the session. */
  readonly offersTools: boolean
}

/** An HTTP error in place of a turn. */
interface Refusal {
  readonly status: number
  readonly error: string
}

export type Script = (request: ModelRequest) => Turn | Refusal | Promise<Turn | Refusal>

/** Serves `script` as a model on a Unix socket, which a sandbox with no network can still reach. */
export async function serveModel(socket: string, script: Script): Promise<Server> {
  let turns = 0
  const server = createServer(async (request, response) => {
    const format = FORMATS.find(({ path }) => request.method === 'POST' && path.test(request.url!))
    if (!format) return response.writeHead(404).end('{}')
    const body = (await json(request)) as RequestBody
    const turn = await script({ body, results: format.results(body), offersTools: Boolean(body.tools?.length) })
    if ('status' in turn) return response.writeHead(turn.status).end(JSON.stringify({ error: { message: turn.error } }))
    const id = ('id' in turn && turn.id) || `turn${++turns}`
    const stream = format.events(turn, id, body.model).map(serverSentEvent).join('')
    return response.writeHead(200, { 'content-type': 'text/event-stream' }).end(stream)
  })
  await once(server.listen(socket), 'listening')
  return server
}

function serverSentEvent(event: object | string): string {
  if (typeof event === 'string') return `data: ${event}\n\n`
  return `${'type' in event ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`
}
