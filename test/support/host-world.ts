// A throwaway home for the real host, with telemetry off and every address on loopback.
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { execa, execaSync } from 'execa'
import { stringify } from 'yaml'
import { hostVersion, launcherOf, type HostVersion } from './dsh/versions.ts'
import { checkout } from './manual.ts'
import { startModel, type Model, type Scripts } from './model.ts'
import { packed, publish } from './packed.ts'

const PROFILE = 'test'

export interface WorldOptions {
  readonly host?: HostVersion
  readonly scripts?: Scripts
  /** The host's own front end, for worlds that run the `dsh` command. */
  readonly app?: 'headless' | 'web-app'
  /** The plugin's settings, as saved before the host starts. */
  readonly settings?: object
  /** The system's language, and the one saved in a host that keeps one. Without it none is saved. */
  readonly locale?: 'en' | 'zh'
  /**
   * The checkout's build unless given. `packed` is the package as npm installs it, `added` is the tarball after
   * `dsh plugin add` in the profiles `web` and `headless`, and `false` leaves the plugin out.
   */
  readonly plugin?: 'checkout' | 'packed' | 'added' | false
}

export interface World {
  readonly host: HostVersion
  /** Holds all the rest, and is the user's home. */
  readonly dir: string
  /** `$DSH_HOME` */
  readonly home: string
  readonly profileName: string
  readonly profile: string
  /** Where the host saves this profile's settings. */
  readonly settingsFile: string
  /** The session's workspace: a git repository on `main`, with an identity and no commit. */
  readonly repo: string
  readonly model: Model
  readonly env: Record<string, string>
  close(): void
}

/** As it was before a host or a fake changed it. */
const machineEnv = { ...process.env }

/** pnpm, which `dsh plugin` calls, runs in the throwaway home. This tells it how the machine reaches its registry. */
export async function registryEnv(): Promise<Record<string, string | undefined>> {
  const { stdout: userconfig } = await execa('npm', ['config', 'get', 'userconfig'], { env: machineEnv })
  const network = Object.entries(machineEnv).filter(([name]) => /proxy$|_CA_CERTS$|^npm_config_registry$/i.test(name))
  return {
    ...Object.fromEntries(network),
    PATH: [join(checkout, 'node_modules/.bin'), process.env.PATH].join(delimiter),
    NPM_CONFIG_USERCONFIG: userconfig,
  }
}

/** The `profiles` folder of a home in which `dsh plugin add` has run. Tests share it: only copy. */
async function profilesWithTarball(host: HostVersion): Promise<string> {
  const { tarball } = await packed()
  const shared = join(dirname(tarball), `dsh-${host}`)
  if (existsSync(shared)) return shared
  const world = await createWorld({ host, plugin: false })
  try {
    const env = await registryEnv()
    for (const name of ['web', 'headless']) await dsh(world, ['plugin', '--profile', name, 'add', tarball], env)
    publish(dirname(world.profile), shared)
    return shared
  } finally {
    world.close()
  }
}

async function createProfile(profile: string, host: HostVersion, { app, plugin = 'checkout' }: WorldOptions) {
  if (plugin === 'added') {
    return cpSync(await profilesWithTarball(host), dirname(profile), { recursive: true, verbatimSymlinks: true })
  }
  const modules = join(profile, 'node_modules')
  mkdirSync(modules, { recursive: true })
  const bundles = ['@deepseek-ai/dsh-base']
  if (app) bundles.push(`@deepseek-ai/dsh-${app}`)
  if (plugin) bundles.push('dsh-gitkeel')
  if (plugin === 'checkout') symlinkSync(checkout, join(modules, 'dsh-gitkeel'), 'junction')
  // Copied, since only from inside the profile does a package find the host's own modules.
  if (plugin === 'packed') cpSync(dirname((await packed()).root), modules, { recursive: true })
  const dependencies = plugin ? { 'dsh-gitkeel': '*' } : {}
  const manifest = { private: true, dependencies, dsh: { profile: { bundles } } }
  writeFileSync(join(profile, 'package.json'), JSON.stringify(manifest))
}

/** The text of the host's settings file. DSH 0.1 has a section for each plugin, and 0.2 a patch for each row. */
export function settingsText(host: HostVersion, sections: Record<string, unknown>): string {
  const given = Object.entries(sections).filter(([, config]) => config !== undefined)
  return stringify(host === '0.1' ? Object.fromEntries(given) : given.map(([id, config]) => ({ id, config })))
}

function profileIn(home: string, host: HostVersion, profileName: string) {
  const profile = join(home, 'profiles', profileName)
  const settingsFile = host === '0.1' ? join(home, 'settings.yaml') : join(profile, 'cordis.patch.yml')
  return { profileName, profile, settingsFile }
}

/** The same world, seen from a new profile of its home that has the plugin and no front end. */
export async function addProfile(world: World, name: string): Promise<World> {
  const added = { ...world, ...profileIn(world.home, world.host, name) }
  await createProfile(added.profile, world.host, {})
  return added
}

export async function createWorld(options: WorldOptions = {}): Promise<World> {
  const { host = hostVersion, scripts, app, settings, locale, plugin } = options
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'gitkeel-host-')))
  const home = join(dir, 'dsh')
  const repo = join(dir, 'repo')
  const profileName = plugin !== 'added' ? PROFILE : app === 'web-app' ? 'web' : 'headless'
  const { profile, settingsFile } = profileIn(home, host, profileName)

  await createProfile(profile, host, options)
  const language = locale && (host === '0.1' || app === 'web-app') ? { preference: locale } : undefined
  if (settings || language) writeFileSync(settingsFile, settingsText(host, { gitkeel: settings, locale: language }))
  execaSync('git', ['init', '--quiet', '--initial-branch=main', repo])
  // In the repository's own file, since the host's sandbox hides the rest of the temporary folder.
  appendFileSync(join(repo, '.git/config'), '[user]\nname = Test\nemail = test@example.com\n')

  const model = await startModel(scripts)
  const env = {
    HOME: dir,
    USERPROFILE: dir,
    LOCALAPPDATA: join(dir, 'AppData/Local'),
    XDG_CONFIG_HOME: join(dir, '.config'),
    XDG_DATA_HOME: join(dir, '.local/share'),
    XDG_STATE_HOME: join(dir, '.local/state'),
    LANG: locale === 'zh' ? 'zh_CN.UTF-8' : 'C.UTF-8',
    LC_ALL: '',
    LC_MESSAGES: '',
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
  return { host, dir, home, profileName, profile, settingsFile, repo, model, env, close }
}

/** Runs the `dsh` command in the world's repository, with none of this process's environment but `PATH`. */
export function dsh(world: World, args: readonly string[], env?: Record<string, string | undefined>) {
  const launcher = launcherOf(world.host)
  return execa(launcher.file, [...launcher.args, ...args], {
    cwd: world.repo,
    env: { PATH: process.env.PATH, ...launcher.env, ...world.env, ...env },
    extendEnv: false,
    stdin: 'ignore',
  })
}

/** Gives a task to the `dsh` command in a `headless` world, and returns the tool results that the model saw. */
export async function runHeadless(world: World, task: string, env?: Record<string, string>): Promise<string[]> {
  const { stdout } = await dsh(world, ['--profile', world.profileName, task], env)
  return JSON.parse(stdout) as string[]
}
