// Lets the plugin's browser half call its host half, through the web app's own connection and its checks.
import type { Context } from '@deepseek-ai/cordis'
import type { Channel, Endpoints } from '../page/protocol.ts'

type Answer = (payload: unknown) => unknown

/** DSH 0.1. `loopback` is what the host demands for its own settings. */
interface ChannelConnection {
  readonly rpc: {
    handle(
      channel: string,
      handler: (endpoint: string, payload: unknown) => Promise<object>,
      options: { authority: 'loopback' },
    ): unknown
  }
}

/** DSH 0.2, where a plugin adds routes beneath `/api`. They are open only to the host's owner. */
interface RouteConnection {
  readonly fetch: {
    register(route: {
      path: string
      methods: string[]
      requestBody: 'buffered'
      fetch(request: Request): Promise<Response>
    }): unknown
  }
}

export const hasWebApp = (ctx: Context): boolean => ctx.get('connection') !== undefined

const resultOf = async (answer: Answer, payload: unknown) => ({ ok: true, value: (await answer(payload)) ?? null })

function addRoute(connection: RouteConnection, path: string, answer: Answer): void {
  connection.fetch.register({
    path,
    methods: ['POST'],
    requestBody: 'buffered',
    async fetch(request) {
      const { rpcId, payload } = (await request.json()) as { rpcId: string; payload: unknown }
      return Response.json({ type: 'server-response', rpcId, result: await resultOf(answer, payload) })
    },
  })
}

/** Outside the web app it does nothing. */
export function serveChannel<Name extends Channel>(ctx: Context, channel: Name, endpoints: Endpoints[Name]): void {
  const answers = new Map<string, Answer>(Object.entries(endpoints))
  ctx.inject(['connection'], (child) => {
    const { connection } = child as Context & { connection: ChannelConnection | RouteConnection }
    if ('fetch' in connection) {
      for (const [endpoint, answer] of answers) addRoute(connection, `/api/${channel}/${endpoint}`, answer)
    } else {
      const handler = (endpoint: string, payload: unknown) => resultOf(answers.get(endpoint)!, payload)
      connection.rpc.handle(`/${channel}`, handler, { authority: 'loopback' })
    }
  })
}
