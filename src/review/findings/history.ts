import { hunksBetween } from '../../repo/snapshot/hunks.ts'
import { readCommitted } from '../../repo/snapshot/objects.ts'
import type { Hunk } from '../../repo/snapshot/types.ts'
import { getOrInsert } from '../../text/get-or-insert.ts'
import { manifestOf } from '../ledger/copies.ts'
import type { RunStart } from '../ledger/records.ts'
import { textIdOf, type TextStore } from '../ledger/texts.ts'
import type { Project } from '../project.ts'
import type { Revision } from './revision.ts'

/** The edits that lead from a stored text to `present`. When the text is lost, all of `present` counts as new. */
export const editsFrom = (texts: TextStore, textId: string, present: string): Hunk[] =>
  textId === textIdOf(present) ? [] : hunksBetween(texts.get(textId) ?? '', present)

/** How the files of a revision differ from those that earlier runs saw. */
export class History {
  readonly #project: Project
  readonly #revision: Revision
  readonly #known = new Map<string, Promise<readonly Hunk[]>>()

  constructor(project: Project, revision: Revision) {
    this.#project = project
    this.#revision = revision
  }

  editsSince(run: RunStart, path: string): Promise<readonly Hunk[]> {
    return getOrInsert(this.#known, `${run.runId}:${path}`, () => this.#compare(run, path))
  }

  wasChangedIn(run: RunStart, path: string): boolean {
    return manifestOf(this.#project.ledger.texts, run).has(path)
  }

  async #compare(run: RunStart, path: string): Promise<Hunk[]> {
    const { checkout, ledger } = this.#project
    await this.#revision.load([path])
    const present = this.#revision.textOf(path, 'after') ?? ''
    const names = [path, this.#revision.changeOf(path)?.oldPath ?? path]

    const manifest = manifestOf(ledger.texts, run)
    const textId = names.map((name) => manifest.get(name)).find((id) => id !== undefined)
    if (textId !== undefined) return textId ? editsFrom(ledger.texts, textId, present) : hunksBetween('', present)
    const [committed = ''] = (await readCommitted(checkout, run.head, names)).values()
    return hunksBetween(committed, present)
  }
}
