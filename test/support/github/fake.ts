// GitHub on loopback. For the host `github.localhost` gh speaks plain HTTP and honours HTTP_PROXY,
// so the fake is that proxy, and it forwards nothing.
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { text as readText } from 'node:stream/consumers'
import { answerGraphql } from './graphql.ts'
import { type FakeReply, type FakeRequest, restRoutes, type Route } from './rest.ts'
import { FakeRepository, HOST, WEB } from './state.ts'

export const TOKEN = 'token-of-the-fake'

/** `answer` does what GitHub would. Return its reply, another one, or `'drop'` to cut the connection. */
type Interceptor = (request: FakeRequest, answer: () => Promise<FakeReply>) => Promise<FakeReply | 'drop'> | FakeReply

export class FakeGitHub extends FakeRepository {
  readonly requests: FakeRequest[] = []
  /** Stands between gh and the fake, to stage faults and races. */
  intercept?: Interceptor
  private readonly routes = restRoutes(this)
  private readonly home = mkdtempSync(join(tmpdir(), 'gitkeel-gh-'))
  private readonly server = createServer((request, response) => void this.serve(request, response))

  static async start(): Promise<FakeGitHub> {
    const fake = new FakeGitHub()
    fake.server.on('connect', (_request, socket) => socket.end('HTTP/1.1 403 Forbidden\r\n\r\n'))
    await once(fake.server.listen(0, '127.0.0.1'), 'listening')
    return fake
  }

  /** All that gh needs besides PATH. It also overrides whatever could send gh elsewhere. */
  get env(): Record<string, string> {
    const proxy = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`
    return {
      GH_CONFIG_DIR: this.home,
      XDG_STATE_HOME: this.home,
      XDG_CACHE_HOME: this.home,
      GH_HOST: HOST,
      GH_REPO: '',
      GH_TOKEN: TOKEN,
      GITHUB_TOKEN: '',
      GH_ENTERPRISE_TOKEN: '',
      GITHUB_ENTERPRISE_TOKEN: '',
      HTTP_PROXY: proxy,
      HTTPS_PROXY: proxy,
      NO_PROXY: '127.0.0.1',
      GH_NO_UPDATE_NOTIFIER: '1',
      GH_NO_EXTENSION_UPDATE_NOTIFIER: '1',
      GH_TELEMETRY: 'false',
      DO_NOT_TRACK: '1',
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_ALLOW_PROTOCOL: 'file',
    }
  }

  get mutations(): FakeRequest[] {
    return this.requests.filter((request) => request.isMutation)
  }

  /** Adds a REST route, before the built-in ones. */
  route(...route: Route): void {
    this.routes.unshift(route)
  }

  /** Makes the fake a checkout's `origin`: gh reads its URL, and `git push` really moves its branches. */
  connect(checkout: string): void {
    this.bare = join(this.home, 'origin.git')
    execFileSync('git', ['init', '--quiet', '--bare', this.bare])
    execFileSync('git', ['remote', 'add', 'origin', `${WEB}.git`], { cwd: checkout })
    execFileSync('git', ['remote', 'set-url', '--push', 'origin', this.bare], { cwd: checkout })
  }

  close(): void {
    this.server.closeAllConnections()
    this.server.close()
    rmSync(this.home, { recursive: true, force: true })
  }

  private async serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = 'GET', headers } = incoming
    const url = new URL(incoming.url!, `http://${headers.host}`)
    const text = await readText(incoming)
    const isMutation = url.pathname === '/graphql' ? /^\s*mutation/.test(JSON.parse(text).query) : method !== 'GET'
    const request = { method, url, line: `${method} ${decodeURIComponent(url.pathname)}`, text, isMutation }
    this.requests.push(request)

    const answer = () => this.answer(request, headers.authorization)
    const reply = await (this.intercept?.(request, answer) ?? answer())
    if (reply === 'drop') return void response.destroy()
    const type = reply.text === undefined ? 'application/json' : 'text/plain'
    response.writeHead(reply.status ?? 200, { 'content-type': type, ...reply.headers })
    Readable.from(reply.text ?? JSON.stringify(reply.json)).pipe(response)
  }

  private async answer(request: FakeRequest, authorization: string | undefined): Promise<FakeReply> {
    if (request.url.host === `api.${HOST}` && authorization !== `token ${TOKEN}`) {
      return { status: 401, json: { message: 'Bad credentials' } }
    }
    if (request.line === 'POST /graphql') return { json: await answerGraphql(this, JSON.parse(request.text)) }
    const [pattern, handle] = this.routes.find(([candidate]) => candidate.test(request.line)) ?? []
    return (
      handle?.(request, ...pattern!.exec(request.line)!.slice(1)) ?? { status: 404, json: { message: 'Not Found' } }
    )
  }
}
