import type { Entry } from './kinds.generated.ts'

/** The exports of wasm/core.c. `start` and `resume` give a batch's size, negated when another batch follows. */
interface CoreExports {
  readonly memory: WebAssembly.Memory
  records(): number
  text(): number
  start(address: number, length: number, origin: number, entry: Entry, flags: number): number
  resume(): number
}

/** Given the core's memory, returns the platform's own way to copy text into it as UTF-16. */
export type TextWriter = (memory: ArrayBuffer) => (text: string, address: number) => void

/** Each record is a kind, a start, an end and a detail. */
export const RECORD_SIZE = 4

/** Up to this length, copying in a loop beats the cost of calling out of JavaScript. */
const SHORT_TEXT = 48
const PAGE_BYTES = 65_536
/** The core writes a NUL after the text, and reads sixteen code units at a time. */
const PADDING_BYTES = 64

/** The WASM parser. One text is in it at a time, so a batch of records is good only until the next call. */
export class Core {
  records!: Int32Array
  /** The `Flag`s of the script in hand, which its heredocs and backquotes share. */
  flags = 0
  readonly resume: () => number
  readonly #begin: CoreExports['start']
  readonly #memory: WebAssembly.Memory
  readonly #recordsAddress: number
  readonly #textAddress: number
  readonly #writerFor: TextWriter | undefined
  #write: ReturnType<TextWriter> | undefined
  #units!: Uint16Array
  #capacity = -1

  constructor(instance: WebAssembly.Instance, writerFor?: TextWriter) {
    const exports = instance.exports as unknown as CoreExports
    this.resume = exports.resume
    this.#begin = exports.start
    this.#memory = exports.memory
    this.#recordsAddress = exports.records()
    this.#textAddress = exports.text()
    this.#writerFor = writerFor
  }

  /** Offsets in the records count from `origin`. */
  start(text: string, origin: number, entry: Entry): number {
    if (text.length > this.#capacity) this.#reserve(text.length)
    const units = this.#units
    const write = this.#write
    if (write && text.length > SHORT_TEXT) write(text, this.#textAddress)
    else for (let at = 0; at < text.length; at++) units[at] = text.charCodeAt(at)
    return this.#begin(this.#textAddress, text.length, origin, entry, this.flags)
  }

  #reserve(length: number): void {
    const missing = this.#textAddress + 2 * length + PADDING_BYTES - this.#memory.buffer.byteLength
    // Growing detaches every earlier view of the memory. After that V8 checks each typed array in the process at each
    // use, so the memory starts with room for all but the longest texts.
    if (missing > 0) this.#memory.grow(Math.ceil(missing / PAGE_BYTES))
    const { buffer } = this.#memory
    this.records = new Int32Array(buffer, this.#recordsAddress)
    this.#units = new Uint16Array(buffer, this.#textAddress)
    this.#write = this.#writerFor?.(buffer)
    this.#capacity = (buffer.byteLength - this.#textAddress - PADDING_BYTES) / 2
  }
}

let load = (): Core => {
  throw new Error('The Bash parser is not loaded. In a browser, await loadParser() before the first parse.')
}
let loaded: Core | undefined

/** Says how to get the core. Nothing is loaded until the first parse. */
export function provideCore(loader: () => Core): void {
  load = loader
}

export const theCore = (): Core => (loaded ??= load())
