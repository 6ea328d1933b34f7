import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import type { Server } from 'node:http'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { execa, type Options } from 'execa'
import { packed } from '../packed.ts'
import { DRIVERS, MODEL_PORT, type DrivenAgent, type Driver } from './drivers.ts'
import { AGENTS_PREFIX, TOOLS } from './install.ts'
import { serveModel, type Script } from './model.ts'

const RELAY = join(import.meta.dirname, 'fixtures/relay.mjs')
/** Copilot CLI would otherwise unpack 235 MB of itself into each new home. */
const UNPACKED = join(AGENTS_PREFIX, 'unpacked')
const SYSTEM = [
  '/usr',
  '/bin',
  '/lib',
  '/lib64',
  ...['group', 'hosts', 'alternatives', 'ssl'].map((name) => `/etc/${name}`),
]
const GIT_SETTINGS = '[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n'

export interface RunOptions {
  readonly cwd?: string
  readonly env?: Readonly<Record<string, string>>
  /** More folders for PATH. */
  readonly path?: readonly string[]
  readonly input?: string
  /** The model that the program finds on loopback. */
  readonly model?: Script
}

export type Sandbox = Awaited<ReturnType<typeof createSandbox>>

/**
 * A throwaway home with an empty repository, in which `agent` is set up for the scripted model. Programs run in a
 * namespace with only loopback, the packed gitkeel and the agents. Paths are the same inside and outside.
 */
export async function createSandbox(agent: DrivenAgent) {
  const driver: Driver = DRIVERS[agent]
  const gitkeel = await packed()
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'gitkeel-agent-')))
  const [home, project] = [join(root, 'home'), join(root, 'project')]
  const path = [dirname(gitkeel.bin('gitkeel')), join(AGENTS_PREFIX, 'bin'), dirname(process.execPath), '/usr/bin']
  const env = {
    HOME: home,
    SHELL: '/bin/bash',
    LANG: 'C.UTF-8',
    TERM: 'xterm',
    COPILOT_CACHE_HOME: UNPACKED,
    ...driver.env,
  }
  const walls = [
    // Some agents refuse to drop their prompts for root.
    ['--unshare-all', '--uid', '1000', '--gid', '1000', '--die-with-parent'],
    ['--dev', '/dev', '--proc', '/proc', '--tmpfs', '/tmp'],
    ['--bind', join(root, 'etc'), '/etc'],
    [...SYSTEM, process.execPath, RELAY, TOOLS].flatMap((folder) => ['--ro-bind-try', folder, folder]),
    [root, gitkeel.project, UNPACKED].flatMap((folder) => ['--bind', folder, folder]),
  ].flat()
  const servers: Server[] = []
  const stop = new AbortController()

  /** Never rejects: look at `exitCode`, `stdout`, `stderr` and `all`. */
  async function run(program: string, args: readonly string[], { model, cwd = project, ...options }: RunOptions = {}) {
    const socket = join(root, `model-${servers.length}`)
    if (model) servers.push(await serveModel(socket, model))
    const relay = model ? [process.execPath, RELAY, String(MODEL_PORT), socket] : []
    const input: Options = options.input === undefined ? { stdin: 'ignore' } : { input: options.input }
    const { exitCode, stdout, stderr, all } = await execa(
      'bwrap',
      [...walls, '--chdir', cwd, ...relay, program, ...args],
      {
        ...input,
        env: { ...env, PATH: [...path, ...(options.path ?? [])].join(':'), PWD: cwd, ...options.env },
        extendEnv: false,
        reject: false,
        all: true,
        cancelSignal: stop.signal,
      },
    )
    return { exitCode, stdout: String(stdout), stderr: String(stderr), all: String(all) }
  }

  /** Runs a script that must succeed, and returns its output. */
  async function sh(script: string, options?: RunOptions): Promise<string> {
    const { exitCode, stdout, all } = await run('bash', ['-ec', script], options)
    if (exitCode !== 0) throw new Error(`${script} exited with ${exitCode}:\n${all}`)
    return stdout
  }

  /** A relative path starts in the home folder. `../project` is the repository, and `../etc` appears as /etc. */
  const pathOf = (file: string) => resolve(home, file)

  function write(file: string, content: string | object): void {
    mkdirSync(dirname(pathOf(file)), { recursive: true })
    writeFileSync(pathOf(file), typeof content === 'string' ? content : JSON.stringify(content, null, 2))
  }

  mkdirSync(join(root, 'etc'))
  mkdirSync(UNPACKED, { recursive: true })
  write('../etc/passwd', `test:x:1000:1000::${home}:/bin/bash\n`)
  write('.gitconfig', GIT_SETTINGS)
  for (const [file, content] of Object.entries(driver.files?.(project) ?? {})) write(file, content)
  await sh('git init --quiet project', { cwd: root })

  return {
    agent,
    root,
    home,
    project,
    packageRoot: gitkeel.root,
    run,
    sh,
    write,
    read: (file: string) => readFileSync(pathOf(file), 'utf8'),
    /** Ends what still runs, and removes the folders. */
    remove(): void {
      stop.abort()
      for (const server of servers) server.close().closeAllConnections()
      rmSync(root, { recursive: true, force: true, maxRetries: 5 })
    },
  }
}
