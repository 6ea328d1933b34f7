// The real web app of either host, in Chromium, which must be on PATH or named by $CHROMIUM.
import { randomUUID } from 'node:crypto'
import { execaSync } from 'execa'
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core'
import { createWorld, dsh, type World, type WorldOptions } from '../support/host-world.ts'
import { tabOf, type Tab } from './tab.ts'

/** A busy machine slows a host and a browser many times over. */
const PATIENCE_MS = 60_000

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execaSync('which', ['chromium']).stdout,
    args: ['--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  })
}

/** On DSH 0.2 the address carries the token that a browser's first visit needs. */
async function serve(world: World, port: string) {
  const child = dsh(world, ['--profile', world.profileName, '--host', '127.0.0.1', '--port', port, '--no-open'])
  const address = await new Promise<URL>((resolve, reject) => {
    child.stdout.on('data', (text: Buffer) => {
      const found = /http:\/\/127\.0\.0\.1:\d+\S*/.exec(String(text))?.[0]
      if (found) resolve(new URL(found))
    })
    child.catch(reject)
  })
  async function stop(signal?: NodeJS.Signals): Promise<void> {
    child.kill(signal)
    await Promise.allSettled([child])
  }
  return { address, stop }
}

/** The app starts no session without a workspace, and its own picker may be a native dialog. */
async function addWorkspace(page: Page, { host, repo: path }: World): Promise<void> {
  const [method, payload] =
    host === '0.1' ? ['workspace.create', { path }] : ['workspace/create', { args: { request: { path } } }]
  const data = { type: 'client-request', rpcId: randomUUID(), method, payload }
  const response = await page.request.post(new URL(`/api/${method}`, page.url()).href, { data })
  const { result } = await response.json()
  if (!result.ok) throw new Error(`${method}: ${result.error.message}`)
}

export type App = Awaited<ReturnType<typeof startApp>>

/** Starts the web app in a home that has nothing but the tarball, added by `dsh plugin add`. */
export async function startApp(browser: Browser, options?: WorldOptions, prepare?: (world: World) => unknown) {
  const world = await createWorld({ app: 'web-app', plugin: 'added', ...options })
  await prepare?.(world)
  let server = await serve(world, '0')
  const pages = new Set<Page>()
  let isFirstVisit = true

  const closeTabs = async () => void (await Promise.all([...pages].map((page) => page.close())), pages.clear())

  /** Opens the app in a browser of its own, whose language is English unless `locale` says otherwise. */
  async function openTab(browserOptions?: BrowserContextOptions): Promise<Tab> {
    const viewport = { width: 1100, height: 900 }
    const page = await browser.newPage({ viewport, locale: 'en-US', reducedMotion: 'reduce', ...browserOptions })
    pages.add(page)
    page.setDefaultTimeout(PATIENCE_MS)
    // On a machine with only loopback, Chromium believes that it is offline, and the app stays disconnected.
    await page.addInitScript(() => Object.defineProperty(navigator, 'onLine', { value: true }))
    await page.goto(server.address.href)
    const tab = tabOf(page, world)
    if (isFirstVisit) {
      isFirstVisit = false
      await addWorkspace(page, world)
      await page.reload()
      await tab.press(/^(Continue|继续)$/)
    }
    return tab
  }

  return {
    world,
    openTab,
    async openNewSession(browserOptions?: BrowserContextOptions): Promise<Tab> {
      const tab = await openTab(browserOptions)
      await tab.startSession()
      return tab
    },
    /** Stops the host, and starts it again at the same port. Returns its new address. */
    async restart(meanwhile?: () => unknown, signal?: NodeJS.Signals): Promise<string> {
      await server.stop(signal)
      await meanwhile?.()
      server = await serve(world, server.address.port)
      return server.address.href
    },
    closeTabs,
    async close() {
      await closeTabs()
      await server.stop()
      world.close()
    },
  }
}
