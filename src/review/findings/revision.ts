import { resolve } from 'node:path'
import type { Checkout } from '../../repo/snapshot/checkout.ts'
import { linesOf } from '../../repo/snapshot/hunks.ts'
import type { ChangedFile, Side, Snapshot } from '../../repo/snapshot/types.ts'
import { pathInside } from '../../repo/system.ts'
import { getOrInsert } from '../../text/get-or-insert.ts'
import { readRedacted, redact } from '../redact.ts'

/**
 * Any file of the repository, before or after a change, with its secrets taken out. All that reaches a worker or the
 * ledger comes through here. It never looks at the disk, which may have moved on.
 */
export class Revision {
  readonly snapshot: Snapshot
  /** The changed files in which a credential was masked. */
  readonly masked: readonly string[]
  readonly #checkout: Checkout
  readonly #changes: ReadonlyMap<string, ChangedFile>
  readonly #unchanged = new Map<string, string | undefined>()
  readonly #split = new Map<string, readonly string[]>()

  constructor(checkout: Checkout, snapshot: Snapshot) {
    const files = snapshot.files.map(redact)
    this.#checkout = checkout
    this.snapshot = { ...snapshot, files }
    this.masked = files
      .filter((file, index) => file !== snapshot.files[index] && (file.after ?? file.before)!.opacity !== 'secret')
      .map(({ path }) => path)
    // A path that one file has left and another has taken means the latter.
    this.#changes = new Map([
      ...files.map((file) => [file.oldPath, file] as const),
      ...files.map((file) => [file.path, file] as const),
    ])
  }

  /** A renamed file answers to both of its names. */
  changeOf(path: string): ChangedFile | undefined {
    return this.#changes.get(path)
  }

  /** A worker may spell a path from the root of the disk, or with a `./`. */
  nameOf(path: string): string {
    const { root } = this.#checkout
    return pathInside(root, resolve(root, path)) ?? path
  }

  /** Must come before `textOf` or `linesOf` for files that the change does not touch. */
  async load(paths: readonly string[]): Promise<void> {
    const missing = paths.filter((path) => !this.#changes.has(path) && !this.#unchanged.has(path))
    const texts = await readRedacted(this.#checkout, this.snapshot.base, missing)
    for (const path of missing) this.#unchanged.set(path, texts.get(path))
  }

  textOf(path: string, side: Side): string | undefined {
    const change = this.#changes.get(path)
    return change ? change[side]?.text : this.#unchanged.get(path)
  }

  /** Empty when there is no such text file. */
  linesOf(path: string, side: Side): readonly string[] {
    const text = this.textOf(path, side)
    if (text === undefined) return []
    return getOrInsert(this.#split, `${side}:${path}`, () => linesOf(text))
  }
}
