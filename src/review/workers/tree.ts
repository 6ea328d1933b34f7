import type { Checkout } from '../../repo/snapshot/checkout.ts'
import { filesOf, searchAfter, type Match } from '../../repo/snapshot/search.ts'
import { isSecretFile } from '../../secrets/files.ts'
import { collapse } from '../findings/identity.ts'
import { BEFORE_FOLDER } from '../findings/quotes.ts'
import type { Revision } from '../findings/revision.ts'
import { readRedacted } from '../redact.ts'

const BATCH_SIZE = 1000

/**
 * The repository once the change is made, which is all that a worker may read. It has no ignored file, no secret file
 * and no credential. The earlier version of each changed file lies under `.before/`.
 */
export class ReviewedTree {
  readonly #checkout: Checkout
  readonly #revision: Revision
  /** The versions that the snapshot holds, by their path in the tree. */
  readonly #changed = new Map<string, string>()
  #unchanged: Promise<Set<string>> | undefined

  constructor(checkout: Checkout, revision: Revision) {
    this.#checkout = checkout
    this.#revision = revision
    for (const { path, oldPath, before, after } of revision.snapshot.files) {
      if (before?.text !== undefined) this.#changed.set(BEFORE_FOLDER + oldPath, before.text)
      if (after?.text !== undefined) this.#changed.set(path, after.text)
    }
  }

  /** The path as the tree spells it. */
  nameOf(path: string): string {
    return this.#revision.nameOf(path)
  }

  /** Every file but the earlier versions. */
  async paths(): Promise<string[]> {
    const changed = [...this.#changed.keys()].filter((path) => !path.startsWith(BEFORE_FOLDER))
    return [...changed, ...(await this.#unchangedPaths())].sort()
  }

  async read(path: string): Promise<string | undefined> {
    if (!(await this.#unchangedPaths()).has(path)) return this.#changed.get(path)
    await this.#revision.load([path])
    return this.#revision.textOf(path, 'after')
  }

  /** The first `limit` matching lines of the files that `isWanted` picks. */
  async search(pattern: string, isWanted: (path: string) => boolean, limit: number): Promise<Match[]> {
    const unchanged = await this.#unchangedPaths()
    const matches = (await searchAfter(this.#checkout, this.#revision.snapshot, { pattern }))
      .filter(({ path }) => (unchanged.has(path) || this.#changed.has(path)) && isWanted(path))
      .slice(0, limit)
    await this.#revision.load(matches.map(({ path }) => path))
    // Git searched the text with its credentials, so a match on a masked line would tell what it holds.
    return matches.filter(
      ({ path, line, text }) => collapse(this.#revision.linesOf(path, 'after')[line - 1] ?? '') === collapse(text),
    )
  }

  /** Every text file with its path, for a copy on disk. */
  async *entries(): AsyncGenerator<readonly [string, string]> {
    yield* this.#changed
    const paths = [...(await this.#unchangedPaths())]
    for (let start = 0; start < paths.length; start += BATCH_SIZE) {
      const texts = await readRedacted(
        this.#checkout,
        this.#revision.snapshot.base,
        paths.slice(start, start + BATCH_SIZE),
      )
      for (const [path, text] of texts) if (text !== undefined) yield [path, text]
    }
  }

  #unchangedPaths(): Promise<Set<string>> {
    return (this.#unchanged ??= filesOf(this.#checkout, this.#revision.snapshot.base).then(
      (paths) => new Set(paths.filter((path) => !this.#revision.changeOf(path) && !isSecretFile(path))),
    ))
  }
}
