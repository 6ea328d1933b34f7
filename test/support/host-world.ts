// A throwaway home for the real host, with telemetry off and every address on loopback.
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { execa, execaSync } from 'execa'
import { stringify } from 'yaml'
import { checkout } from './manual.ts'
import { startModel, type Model, type Scripts } from './model.ts'
import { packed } from './packed.ts'

export const PROFILE = 'test'
export const dshPackage = join(checkout, 'node_modules/@deepseek-ai/dsh')

export interface WorldOptions {
  readonly scripts?: Scripts
  /** The host's own front end, for worlds that run the `dsh` command. */
  readonly app?: 'headless' | 'web-app'
  /** The plugin's settings, as saved before the host starts. */
  readonly settings?: object
  /** Without it the host has no language preference, and the plugin speaks Chinese. */
  readonly locale?: 'en' | 'zh'
  /** The checkout's build unless given. `packed` is the package as a user installs it, and `false` leaves it out. */
  readonly plugin?: 'checkout' | 'packed' | false
}

export interface World {
  /** Holds all the rest, and is the user's home. */
  readonly dir: string
  /** `$DSH_HOME` */
  readonly home: string
  readonly profile: string
  /** The session's workspace: a git repository on `main`, with an identity and no commit. */
  readonly repo: string
  readonly model: Model
  readonly env: Record<string, string>
  close(): void
}

export async function createWorld({
  scripts,
  app,
  settings,
  locale,
  plugin = 'checkout',
}: WorldOptions = {}): Promise<World> {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'gitkeel-host-')))
  const home = join(dir, 'dsh')
  const repo = join(dir, 'repo')
  const profile = join(home, 'profiles', PROFILE)
  const modules = join(profile, 'node_modules')

  mkdirSync(modules, { recursive: true })
  const bundles = ['@deepseek-ai/dsh-base']
  if (app) bundles.push(`@deepseek-ai/dsh-${app}`)
  if (plugin) bundles.push('dsh-gitkeel')
  if (plugin === 'checkout') symlinkSync(checkout, join(modules, 'dsh-gitkeel'), 'junction')
  // Copied, since only from inside the profile does a package find the host's own modules.
  if (plugin === 'packed') cpSync(dirname((await packed()).root), modules, { recursive: true })
  writeFileSync(join(profile, 'package.json'), JSON.stringify({ private: true, dsh: { profile: { bundles } } }))
  writeFileSync(join(home, 'settings.yaml'), stringify({ gitkeel: settings, locale: locale && { preference: locale } }))
  execaSync('git', ['init', '--quiet', '--initial-branch=main', repo])
  // In the repository's own file, since the host's sandbox hides the rest of the temporary folder.
  appendFileSync(join(repo, '.git/config'), '[user]\nname = Test\nemail = test@example.com\n')

  const model = await startModel(scripts)
  const env = {
    HOME: dir,
    USERPROFILE: dir,
    LOCALAPPDATA: join(dir, 'AppData/Local'),
    XDG_CONFIG_HOME: join(dir, '.config'),
    XDG_STATE_HOME: join(dir, '.local/state'),
    DSH_HOME: home,
    DSH_TELEMETRY_DISABLED: '1',
    DSH_TELEMETRY_MODE: 'DISABLED',
    DSH_TELEMETRY_OTLP_URL: model.url,
    DEEPSEEK_BASE_URL: model.url,
    DEEPSEEK_SEARCH_BASE_URL: model.url,
    DEEPSEEK_API_KEY: 'not-a-key',
  }
  const close = () => {
    model.close()
    rmSync(dir, { recursive: true, force: true, maxRetries: 3 })
  }
  return { dir, home, profile, repo, model, env, close }
}

/** Runs the `dsh` command in the world's repository, with none of this process's environment but `PATH`. */
export function dsh(world: World, args: readonly string[], env?: Record<string, string | undefined>) {
  return execa(process.execPath, [join(dshPackage, 'lib/bin.js'), ...args], {
    cwd: world.repo,
    env: { PATH: process.env.PATH, ...world.env, ...env },
    extendEnv: false,
    stdin: 'ignore',
  })
}

/** Gives a task to the `dsh` command in a `headless` world, and returns the tool results that the model saw. */
export async function runHeadless(world: World, task: string, env?: Record<string, string>): Promise<string[]> {
  const { stdout } = await dsh(world, ['--profile', PROFILE, task], env)
  return JSON.parse(stdout) as string[]
}
