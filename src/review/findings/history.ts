import { hunksBetween } from '../../repo/snapshot/hunks.ts'
import { pathsBetween } from '../../repo/snapshot/search.ts'
import type { Hunk } from '../../repo/snapshot/types.ts'
import { maskSecrets } from '../../secrets/scan.ts'
import { getOrInsert } from '../../text/get-or-insert.ts'
import { manifestOf } from '../ledger/copies.ts'
import type { RunStart } from '../ledger/records.ts'
import { textIdOf, type TextStore } from '../ledger/texts.ts'
import type { Project } from '../project.ts'
import { readRedacted } from '../redact.ts'
import type { Revision } from './revision.ts'

/** The edits that lead from a stored text to `present`. When the text is lost, all of `present` counts as new. */
export const editsFrom = (texts: TextStore, textId: string, present: string): Hunk[] =>
  textId === textIdOf(present) ? [] : hunksBetween(texts.get(textId) ?? '', present)

/** A file as an earlier run saw it, and how it has been edited since. */
export interface FileEdit {
  readonly earlier: string
  readonly hunks: readonly Hunk[]
}

/** How the files of a revision differ from those that earlier runs saw. */
export class EditHistory {
  readonly #project: Project
  readonly #revision: Revision
  readonly #edits = new Map<string, Promise<FileEdit>>()
  readonly #manifests = new Map<string, Map<string, string | null>>()

  constructor(project: Project, revision: Revision) {
    this.#project = project
    this.#revision = revision
  }

  editSince(run: RunStart, path: string): Promise<FileEdit> {
    return getOrInsert(this.#edits, `${run.runId}:${path}`, () => this.#compare(run, path))
  }

  wasChangedIn(run: RunStart, path: string): boolean {
    return this.#manifestOf(run).has(path)
  }

  /** Every file that may differ from what the run saw. */
  async pathsSince(run: RunStart): Promise<string[]> {
    const { base, files } = this.#revision.snapshot
    const committed = await pathsBetween(this.#project.checkout, run.base, base)
    const seen = [...this.#manifestOf(run).keys()].map((path) => this.#revision.changeOf(path)?.path ?? path)
    return [...new Set([...files.map(({ path }) => path), ...seen, ...committed])]
  }

  #manifestOf(run: RunStart): Map<string, string | null> {
    return getOrInsert(this.#manifests, run.runId, () => manifestOf(this.#project.ledger.texts, run))
  }

  async #compare(run: RunStart, path: string): Promise<FileEdit> {
    const { checkout, ledger } = this.#project
    await this.#revision.load([path])
    const present = this.#revision.textOf(path, 'after') ?? ''
    const names = [path, this.#revision.changeOf(path)?.oldPath ?? path]
    const since = (earlier = ''): FileEdit => ({ earlier, hunks: hunksBetween(earlier, present) })

    const textId = names.map((name) => this.#manifestOf(run).get(name)).find((id) => id !== undefined)
    if (textId === undefined) return since(...(await readRedacted(checkout, run.base, names)).values())
    if (textId === textIdOf(present)) return since(present)
    // The first release stored texts with their credentials.
    return since(maskSecrets((textId && ledger.texts.get(textId)) ?? ''))
  }
}
