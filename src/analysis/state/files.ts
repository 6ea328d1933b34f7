import { countBefore } from '../../text/search.ts'
import { baseName } from '../path.ts'
import type { ResolveOptions } from '../resolution.ts'
import { ANYTHING, beginsWith, gapsIn, hasGap, numberedGap, type Template } from '../template.ts'
import { equals, templateOf, type Value, valueOf } from '../value.ts'
import { Cell, type CellKind, CellTable } from './cell.ts'
import type { Descriptors } from './descriptors.ts'
import type { StateLog } from './state-log.ts'
import type { Unknowns } from './unknowns.ts'

/** The text in a file or pipe. Writing appends to it, and reading takes from its start. */
export type Stream = Cell<Template>

const TEXT: CellKind<Template> = { unknown: ANYTHING, shared: true, isEmpty: (text) => text === '' }
const STANDARD_STREAMS = ['/dev/stdin', '/dev/stdout', '/dev/stderr']
const DESCRIPTOR_PATH = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/
const NOT_IN_A_FILE_NAME = /[\s/\\'"`=,;:()<>|&]+/
/** What a file holds once it is removed. */
const REMOVED = numberedGap(1)
/** After more writes than this to partly unknown paths, every file counts as rewritten. */
const MAX_BLIND_WRITES = 64

/** The descriptor that a path such as `/dev/stdin` or `/dev/fd/3` names. */
export function descriptorAt(path: Template): number | undefined {
  if (!beginsWith(path, '/dev/') && !beginsWith(path, '/proc/')) return undefined
  const standard = STANDARD_STREAMS.indexOf(path)
  if (standard !== -1) return standard
  const number = DESCRIPTOR_PATH.exec(path)?.[1]
  return number === undefined ? undefined : Number(number)
}

/** Things in the order in which they happened, by the clock of `Files`. */
class Events<T> {
  readonly #times: number[] = []
  readonly #items: T[] = []

  add(time: number, item: T): void {
    this.#times.push(time)
    this.#items.push(item)
  }

  between(from: number, to: number, limit = Infinity): T[] {
    const first = countBefore(this.#times, from)
    return this.#items.slice(first, Math.min(countBefore(this.#times, to), first + limit))
  }
}

/** The files that the script writes, over those on disk. All paths are normalised. */
export class Files {
  /** Counts the events that touch files. It starts at 1, since a cell made at 0 has always been there. */
  clock = 1
  /** The paths of written files that were given to `chmod`, by their names. */
  executables: Map<string, Template> | undefined
  #contents: CellTable<Template> | undefined
  #writes: Events<Template> | undefined
  /** Writes to a glob or a partly unknown path, which may have hit a file of any name that fits. */
  #blindWrites: Events<Value> | undefined
  #writtenAt: Map<Template, number[]> | undefined
  /** When a program of unknown effect was given each name. Its arguments are indexed only when a file is read. */
  #mentionedAt: Map<string, number[]> | undefined
  readonly #unindexedRuns: { readonly time: number; readonly words: readonly Value[] }[] = []
  #temporary: Set<Template> | undefined
  #unknownProgramHasRun = false
  readonly log: StateLog
  readonly unknowns: Unknowns
  readonly readDisk: ResolveOptions['readFile']

  constructor(log: StateLog, unknowns: Unknowns, readDisk: ResolveOptions['readFile']) {
    this.log = log
    this.unknowns = unknowns
    this.readDisk = readDisk
  }

  get hasWritten(): boolean {
    return this.#writtenAt !== undefined
  }

  stream(alternatives: readonly Template[]): Stream {
    return new Cell(TEXT, alternatives, this.clock++)
  }

  append(stream: Stream | undefined, text: Template): void {
    if (!stream || text === '') return
    const { budget } = this.log
    const affordable = budget.clip(text)
    // Appending to one text is free. Several alternatives are compared at every join point, which flattens them.
    const { alternatives } = stream
    if (alternatives.length === 1) return this.log.write(stream, [alternatives[0] + affordable])
    const compared = alternatives.reduce((sum, each) => sum + each.length, 0)
    if (!budget.affordsText(compared * alternatives.length)) this.log.set(stream, ANYTHING)
    this.log.update(stream, (old) => old + affordable)
  }

  /** What a file may hold now, or at an earlier `time` of the log and reading of the `clock`. */
  read(path: Template, descriptors: Descriptors, time = this.log.now, clock = this.clock): readonly Template[] {
    if (path === '/dev/null') return ['']
    const descriptor = this.#contents?.find(path) ? undefined : descriptorAt(path)
    if (descriptor === undefined && this.#mayBeRewritten(path, clock)) return [ANYTHING]
    if (descriptor === undefined && hasGap(path) && !this.#contents?.find(path)) return [ANYTHING]
    const stream = descriptor === undefined ? this.#file(path) : descriptors.get(descriptor)
    return stream ? this.log.at(stream, time) : [ANYTHING]
  }

  /** What the script itself put in a file, if anything. */
  written(path: Template): Stream | undefined {
    return this.#writtenAt?.has(path) ? this.#file(path) : undefined
  }

  /** The paths that the script has opened for writing between two moments. */
  writtenBetween(from: number, to: number): Template[] {
    return [...new Set(this.#writes?.between(from, to))]
  }

  /** A path that no other can equal, as `mktemp` gives. */
  temporaryPath(): Template {
    const gap = this.unknowns.fresh()
    ;(this.#temporary ??= new Set()).add(gap)
    return `/${gap}`
  }

  write(path: Template, alternatives: readonly Template[]): Stream {
    if (hasGap(path) && !gapsIn(path).some((gap) => this.#temporary?.has(gap))) this.#noteBlindWrite(path)
    return this.#replace(path, alternatives)
  }

  #replace(path: Template, alternatives: readonly Template[]): Stream {
    const time = this.clock++
    // A new pipe, or a path with a new gap in it, gets a creation time, so that the loop around it is not widened for it.
    const file = this.#file(path, hasGap(path) || descriptorAt(path) ? time : 0)
    record((this.#writtenAt ??= new Map()), path, time)
    ;(this.#writes ??= new Events()).add(time, path)
    this.log.write(file, alternatives)
    return file
  }

  openForWriting(path: Template, appending: boolean, descriptors: Descriptors): Stream | undefined {
    if (path === '/dev/null') return undefined
    const descriptor = this.#contents?.find(path) ? undefined : descriptorAt(path)
    if (descriptor !== undefined) return descriptors.get(descriptor)
    if (!appending) return this.write(path, [''])
    // A file that is not on disk now starts empty, unless some program has had the chance to make it.
    if (!this.#writtenAt?.has(path) && !this.#unknownProgramHasRun) return this.write(path, [this.#onDisk(path, '')])
    const old = this.read(path, descriptors).map((text) => (text === REMOVED ? '' : text))
    return this.write(path, old)
  }

  remove(path: Template): void {
    this.#replace(path, [REMOVED])
  }

  /** Notes a program of unknown effect. It may rewrite any file whose name is in `words`. */
  invalidateNamedFiles(words: readonly Value[]): void {
    this.#unknownProgramHasRun = true
    this.#unindexedRuns.push({ time: this.clock++, words })
    for (const word of words) {
      const name = word.kind === 'unknown' ? baseName(word.template) : ''
      // `*.txt` picks out files. An argument of which nothing is known is too seldom the one file that matters.
      if (name !== '' && /\.\w/.test(name)) this.#noteBlindWrite(ANYTHING + name)
    }
  }

  #file(path: Template, createdAt?: number): Stream {
    return (this.#contents ??= new CellTable(TEXT, (each) => this.#onDisk(each, ANYTHING))).cell(path, createdAt)
  }

  #noteBlindWrite(pattern: Template): void {
    ;(this.#blindWrites ??= new Events()).add(this.clock++, valueOf(pattern))
  }

  #onDisk(path: Template, ifAbsent: Template): Template {
    const { readDisk } = this
    return readDisk && !hasGap(path) ? this.unknowns.defer(() => readDisk(path) ?? ifAbsent, 1, path) : ANYTHING
  }

  #mayBeRewritten(path: Template, time: number): boolean {
    for (const run of this.#unindexedRuns.splice(0)) {
      const mentionedAt = (this.#mentionedAt ??= new Map())
      for (const text of run.words.map(templateOf)) {
        record(mentionedAt, baseName(text), run.time)
        if (NOT_IN_A_FILE_NAME.test(text))
          for (const name of text.split(NOT_IN_A_FILE_NAME)) record(mentionedAt, name, run.time)
      }
    }
    const writtenAt = latestBefore(this.#writtenAt?.get(path), time)
    if (latestBefore(this.#mentionedAt?.get(baseName(path)), time) > writtenAt) return true
    if (hasGap(path)) return false
    const patterns = this.#blindWrites?.between(writtenAt, time, MAX_BLIND_WRITES + 1) ?? []
    return patterns.length > MAX_BLIND_WRITES || patterns.some((pattern) => equals(pattern, path) !== 'no')
  }
}

function record(times: Map<string, number[]>, key: string, time: number): void {
  if (!times.get(key)?.push(time)) times.set(key, [time])
}

const latestBefore = (times: readonly number[] = [], time: number): number => times[countBefore(times, time) - 1] ?? -1
