import { type Argument, argumentOf, type Invocation, type Launch, type Value, valueOf } from '../analysis/index.ts'
import { getOrInsert } from '../text/get-or-insert.ts'
import { Call, type GlobalOptions, textOf, withoutGlobals } from './call.ts'
import { History } from './history.ts'
import { launchesOf, topOf } from './launches.ts'
import { Listings } from './listings.ts'
import { ghCommands, gitCommands, isGit, isGuarded } from './programs.ts'
import { ghAliasWrittenBy, readGh } from './read-gh.ts'
import { type GitReading, readGit } from './read-git.ts'
import { aliasInFiles } from './setting-files.ts'
import { type SettingWrite, settingWrittenBy } from './settings.ts'
import { locationOf, type Target, Targets } from './target.ts'
import type { Repository, Setting, Workspace } from './workspace.ts'

/** Only the latest `git config` writes to one kind of key count, so that thousands of them take linear time. */
const WRITES_REPLAYED = 64

interface Write extends SettingWrite {
  readonly globals: GlobalOptions
  readonly step: number
}

interface Start {
  readonly source?: string
  readonly workspace?: Workspace
  readonly cwd?: string
  readonly home?: string
  /** Nothing is fed to the script's own standard input. */
  readonly withoutInput: boolean
  /** The lists that the script asks git for are produced. See `Listings`. */
  readonly withListings?: boolean
}

/** Reads the invocations of one script as calls, in order, and knows what the earlier ones set up for the later. */
export class GitContext {
  readonly workspace: Workspace | undefined
  readonly home: string | undefined
  readonly withoutInput: boolean
  /** The directory in which the script starts. */
  readonly start: string
  readonly history = new History()
  readonly listings: Listings
  readonly #source: string
  readonly #readings = new Map<Invocation, GitReading>()
  readonly #steps = new Map<GlobalOptions, number>()
  readonly #found = new Map<GlobalOptions, Target>()
  readonly #writes = new Map<string, Write[]>()
  readonly #ghAliases = new Map<string, Value | undefined>()
  readonly #targets: Targets
  #step = 0

  constructor({ source = '', workspace, cwd = '/', home, withoutInput, withListings = false }: Start) {
    this.listings = new Listings(this, withListings)
    this.#source = source
    this.home = home
    this.withoutInput = withoutInput
    this.workspace = workspace
    this.start = cwd
    this.#targets = new Targets(workspace)
  }

  get askedAboutRepository(): boolean {
    return this.#found.size > 0
  }

  /** An argument as the script spells it, or nothing for one that a variable or a wrapper supplies. */
  spellingOf({ start, end, direct }: Pick<Argument, 'start' | 'end' | 'direct'>): string {
    return direct ? this.#source.slice(start, end) : ''
  }

  /** What a git or gh invocation runs in turn. The analysis asks once for each invocation, in order. */
  launches(invocation: Invocation): readonly Launch[] | undefined {
    if (!isGuarded(invocation.program ?? '')) return undefined
    const reading = this.#read(invocation)
    if (reading.kind === 'calls') return reading.calls.flatMap((call) => launchesOf(call, this))
    const { script, args, globals } = reading
    return [{ script, args, cwd: invocation.program === 'gh' ? globals.directory : topOf(globals, this) }]
  }

  /** Takes note of every invocation, once the analysis is done. */
  complete(invocations: readonly Invocation[]): void {
    this.#targets.noteRemovals(invocations)
    this.history.complete(invocations)
  }

  /** Usually one call. An unknown subcommand gives several guesses, and an unknown program is tried as git or gh. */
  callsOf(invocation: Invocation): readonly Call[] {
    const reading = this.#read(invocation)
    return reading.kind === 'calls' ? reading.calls : []
  }

  targetOf(globals: GlobalOptions): Target {
    return getOrInsert(this.#found, globals, () => this.#targets.find(globals, this.#stepOf(globals)))
  }

  repositoryOf({ globals }: Pick<Call, 'globals'>): Repository | undefined {
    const target = this.targetOf(globals)
    return target.kind === 'repository' ? target.repository : undefined
  }

  /** The settings `section.*.name` as a call would see them: from disk, from earlier `git config`, and its own. */
  settings(globals: GlobalOptions, section: string, name: string): readonly Setting<Value>[] {
    const location = locationOf(globals) ?? { directory: this.start }
    const stored = this.workspace?.settings(location, section, name) ?? []
    let settings = stored.map(({ key, value }) => ({ key, value: valueOf(value) }))
    for (const write of this.#writesBefore(globals, `${section}.${name}`)) {
      if (!write.appends) settings = settings.filter(({ key }) => key !== write.key)
      if (write.value) settings.push({ key: write.key, value: write.value })
    }
    return [...settings, ...globals.settings.filter(({ key }) => kindOf(key) === `${section}.${name}`)]
  }

  /** The value in force for one key, whose section and name must be in lower case. */
  setting(globals: GlobalOptions, key: string): Value | undefined {
    const [section, name] = kindOf(key).split('.')
    return this.settings(globals, section!, name!).findLast((setting) => setting.key === key)?.value
  }

  /** Whether the script itself gives a key its value, by `-c`, the environment or an earlier `git config`. */
  sets(globals: GlobalOptions, key: string): boolean {
    return [...globals.settings, ...this.#writesBefore(globals, kindOf(key))].some((setting) => setting.key === key)
  }

  #writesBefore(globals: GlobalOptions, kind: string): readonly Write[] {
    const step = this.#stepOf(globals)
    const [section, name] = kind.split('.')
    const latest = (ofKind: string) => this.#writes.get(ofKind)?.slice(-WRITES_REPLAYED) ?? []
    const removals = latest(`${section}.*`).map((write) => ({ ...write, key: write.key.slice(0, -1) + name }))
    return [...latest(kind), ...removals]
      .sort((a, b) => a.step - b.step)
      .filter((write) => write.step < step)
      .filter((write) => write.global || this.repositoryOf(write) === this.repositoryOf({ globals }))
  }

  #stepOf(globals: GlobalOptions): number {
    return this.#steps.get(globals) ?? this.#step
  }

  #read(invocation: Invocation): GitReading {
    const known = this.#readings.get(invocation)
    if (known) return known
    const reading = this.#readAnew(invocation)
    this.#readings.set(invocation, reading)
    for (const call of reading.kind === 'calls' ? reading.calls : []) this.#note(call, this.#step++)
    return reading
  }

  #readAnew(invocation: Invocation): GitReading {
    const { program } = invocation
    if (program === 'gh' || (program === undefined && isOnlyGhCommand(textOf(invocation.args[0]) ?? ''))) {
      return readGh(invocation, (name) => this.#ghAlias(name))
    }
    if (program !== undefined && !isGit(program)) {
      return { kind: 'calls', calls: [new Call(program, invocation, withoutGlobals(invocation), invocation.args)] }
    }
    return readGit(invocation, gitArguments(invocation), {
      inherited: this.#inheritedBy(invocation),
      aliasOf: (name, globals) => this.#gitAlias(`alias.${name.toLowerCase()}`, invocation, globals),
    })
  }

  #gitAlias(key: string, invocation: Invocation, globals: GlobalOptions): Value | undefined {
    const inFiles = this.sets(globals, key) ? undefined : aliasInFiles(key, invocation, globals, this)
    return inFiles ?? this.setting(globals, key)
  }

  #ghAlias(name: string): Value | undefined {
    if (this.#ghAliases.has(name)) return this.#ghAliases.get(name)
    const stored = this.workspace?.ghAlias(name)
    return stored === undefined ? undefined : valueOf(stored)
  }

  #inheritedBy(invocation: Invocation): GlobalOptions['settings'] {
    for (let parent = invocation.parent; parent; parent = parent.parent) {
      const reading = isGit(parent.program) ? this.#readings.get(parent) : undefined
      if (reading) return (reading.kind === 'shell' ? reading : reading.calls[0])?.globals.settings ?? []
    }
    return []
  }

  #note(call: Call, step: number): void {
    this.#steps.set(call.globals, step)
    this.#targets.noteCall(call, step)
    this.history.note(call)
    const alias = ghAliasWrittenBy(call)
    if (alias) this.#ghAliases.set(...alias)
    const write = settingWrittenBy(call)
    if (!write) return
    const writes = getOrInsert(this.#writes, kindOf(write.key), () => [])
    writes.push({ ...write, globals: call.globals, step })
  }
}

const isOnlyGhCommand = (word: string): boolean => ghCommands.has(word) && !gitCommands.has(word)

function gitArguments({ program, name, args }: Invocation): readonly Argument[] {
  return program?.startsWith('git-') ? [argumentOf(program.slice('git-'.length), name), ...args] : args
}

/** A key without its subsection: `remote.push` for `remote.origin.push`. */
const kindOf = (key: string): string => key.slice(0, key.indexOf('.')) + key.slice(key.lastIndexOf('.'))
