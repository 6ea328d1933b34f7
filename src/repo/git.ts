import { findExecutable } from './executable.ts'

export interface GitOptions {
  readonly cwd: string
  readonly input?: string | Uint8Array
  /** Added to the environment, for such as `GIT_INDEX_FILE`. */
  readonly env?: Readonly<Record<string, string>>
  readonly timeoutMs?: number
  /** Git is stopped once it has printed more than this. */
  readonly maxBytes?: number
  /** The keys of the settings `filter.*` and `hook.*`, from a caller that knows them. It spares a process. */
  readonly driverKeys?: () => readonly string[]
}

/** A nonzero status is a result. Only a git that cannot start, or is stopped, throws. */
export interface GitResult {
  readonly status: number
  readonly stdout: Buffer
  readonly stderr: string
}

type Config = readonly (readonly [key: string, value: string])[]

/** Every setting through which merely reading a repository would run a program that the repository names. */
const INERT: Config = [
  ['core.hooksPath', '/dev/null'],
  ['core.fsmonitor', 'false'],
  ['log.showSignature', 'false'],
  ['submodule.recurse', 'false'],
]

/** A submodule has filters of its own, so git must not look into its files. */
const NO_DRIVERS = ['--no-ext-diff', '--no-textconv', '--ignore-submodules=dirty']
const INERT_FLAGS: Readonly<Record<string, readonly string[]>> = {
  diff: NO_DRIVERS,
  'diff-index': NO_DRIVERS,
  'diff-files': NO_DRIVERS,
  log: NO_DRIVERS,
  show: NO_DRIVERS,
  'diff-tree': ['--no-ext-diff', '--no-textconv'],
  status: ['--ignore-submodules=dirty'],
}

/** These neither read a file of the work tree nor write the index, so the search for drivers, a process, is spared. */
const DRIVERLESS =
  /^(cat-file|config|diff-tree|for-each-ref|log|ls-tree|merge-base|pack-objects|patch-id|rev-list|rev-parse|symbolic-ref|var)$/

/** With only these, `git ls-files` compares no content. */
const LISTING = /^([^-]|-[zv]$|--(cached|others|stage|exclude-standard)?$)/

/** Filters, and the hooks that newer gits take from the settings whatever `core.hooksPath` says. */
export const DRIVER_KEY = /^(filter|hook)\..+\./

const LIST_DRIVERS = ['config', '--null', '--name-only', '--get-regexp', DRIVER_KEY.source]

/** Git sets these for its hooks, where they would point every call at the hook's own repository. */
const INHERITED_LOCATION = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY|CONFIG_PARAMETERS)$/

// Importing it costs a hook milliseconds, and most commands need no process.
const childProcess = () => process.getBuiltinModule('node:child_process')

/**
 * Runs `git ...args`, the subcommand first, without the repository's hooks, filters, monitor or diff drivers,
 * and without the network.
 */
export function runGitSync(args: readonly string[], options: GitOptions): GitResult {
  const drivers = knownDrivers(args, options) ?? keysIn(runGitSync(LIST_DRIVERS, options))
  const { status, stdout, stderr, error } = childProcess().spawnSync(executable(), inertArguments(args), {
    ...spawnOptions(args, options, drivers),
    input: options.input,
  })
  // A git that stops before it has read its input breaks the pipe, and still has a status.
  if (status === null || stdout.length > (options.maxBytes ?? Infinity)) throw failure(args, options, error)
  return { status, stdout, stderr: stderr.toString() }
}

/** `runGitSync` for callers that must not block. */
export async function runGit(
  args: readonly string[],
  options: GitOptions & { readonly signal?: AbortSignal },
): Promise<GitResult> {
  const drivers = knownDrivers(args, options) ?? keysIn(await runGit(LIST_DRIVERS, options))
  const settings = { ...spawnOptions(args, options, drivers), signal: options.signal, encoding: 'buffer' } as const
  return new Promise((resolve, reject) => {
    const child = childProcess().execFile(executable(), inertArguments(args), settings, (error, stdout, stderr) => {
      const status = error ? error.code : 0
      if (typeof status === 'number') resolve({ status, stdout, stderr: stderr.toString() })
      else reject(options.signal?.aborted ? options.signal.reason : failure(args, options, error))
    })
    // The exit status already reports a git that stopped reading.
    child.stdin!.on('error', () => {}).end(options.input)
  })
}

/** The records of output that ends each with a NUL, or with the given character. */
export const recordsOf = (output: Buffer | undefined, end = '\0'): string[] =>
  output?.toString().split(end).slice(0, -1) ?? []

function executable(): string {
  const git = findExecutable('git', process.env)
  if (!git) throw new Error('Could not run git: git is not on PATH')
  return git
}

function inertArguments([subcommand, ...rest]: readonly string[]): string[] {
  return [subcommand!, ...(INERT_FLAGS[subcommand!] ?? []), ...rest]
}

const keysIn = (listing: GitResult): string[] => recordsOf(listing.stdout)

function knownDrivers([subcommand, ...rest]: readonly string[], options: GitOptions): readonly string[] | undefined {
  const onlyLists = subcommand === 'ls-files' && rest.every((arg) => LISTING.test(arg))
  return onlyLists || DRIVERLESS.test(subcommand!) ? [] : options.driverKeys?.()
}

function switchedOff(key: string): Config[number] {
  if (key.startsWith('hook.')) return [key.replace(/[^.]*$/, 'enabled'), 'false']
  return [key, key.endsWith('.required') ? 'false' : '']
}

function spawnOptions(
  [subcommand]: readonly string[],
  { cwd, env: extra, timeoutMs, maxBytes = Infinity }: GitOptions,
  driverKeys: readonly string[],
) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED_LOCATION.test(name)))
  Object.assign(env, { GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '', LC_ALL: 'C' }, extra)
  // Unlike `-c`, these variables can carry a filter whose name holds a `=`.
  let count = Number(env.GIT_CONFIG_COUNT ?? 0)
  // `git config` runs nothing, and must report the settings as they are.
  for (const [key, value] of subcommand === 'config' ? [] : [...INERT, ...driverKeys.map(switchedOff)]) {
    env[`GIT_CONFIG_KEY_${count}`] = key
    env[`GIT_CONFIG_VALUE_${count++}`] = value
  }
  env.GIT_CONFIG_COUNT = String(count)
  return { cwd, env, timeout: timeoutMs, maxBuffer: maxBytes, windowsHide: true }
}

function failure(args: readonly string[], { cwd }: GitOptions, cause: Error | null | undefined): Error {
  const missing = cause && 'code' in cause && cause.code === 'ENOENT'
  const reason = missing ? 'the directory does not exist' : (cause?.message ?? 'it was stopped')
  return new Error(`Could not run git ${args[0]} in ${cwd}: ${reason}`, { cause })
}
