import { z } from 'zod'
import { hunksBetween } from '../../repo/snapshot/hunks.ts'
import { readCommitted } from '../../repo/snapshot/objects.ts'
import type { Hunk, Snapshot } from '../../repo/snapshot/types.ts'
import type { RunStart } from '../ledger/records.ts'
import { textIdOf, type TextStore } from '../ledger/texts.ts'
import type { Project } from '../project.ts'
import type { Revision } from './revision.ts'

/** Each changed path with the id of its text, or `null` when it has none. */
const Manifest = z.array(z.tuple([z.string(), z.string().nullable()]))

/** Stores the files of a snapshot, but for the skipped ones, and returns the id of the list of them all. */
export function storeSnapshot(texts: TextStore, { files }: Snapshot, skipped: ReadonlySet<string>): string {
  for (const { before, after } of files.filter(({ path }) => !skipped.has(path))) {
    for (const text of [before?.text, after?.text]) if (text !== undefined) texts.put(text)
  }
  const manifest = files.map(({ path, after }) => [path, after?.text === undefined ? null : textIdOf(after.text)])
  return texts.put(JSON.stringify(manifest))
}

/** The edits that lead from a stored text to `present`. When the text is lost, all of `present` counts as new. */
export const editsFrom = (texts: TextStore, textId: string, present: string): Hunk[] =>
  textId === textIdOf(present) ? [] : hunksBetween(texts.get(textId) ?? '', present)

/** How the files of a revision differ from those that earlier runs saw. */
export class History {
  private readonly project: Project
  private readonly revision: Revision
  private readonly known = new Map<string, Promise<readonly Hunk[]>>()

  constructor(project: Project, revision: Revision) {
    this.project = project
    this.revision = revision
  }

  editsSince(run: RunStart, path: string): Promise<readonly Hunk[]> {
    const key = `${run.runId}:${path}`
    if (!this.known.has(key)) this.known.set(key, this.compare(run, path))
    return this.known.get(key)!
  }

  private async compare(run: RunStart, path: string): Promise<Hunk[]> {
    const { checkout, ledger } = this.project
    await this.revision.load([path])
    const present = this.revision.textOf(path, 'after') ?? ''
    const names = [path, this.revision.changeOf(path)?.oldPath ?? path]

    const manifest = new Map(Manifest.parse(JSON.parse(ledger.texts.get(run.manifestId) ?? '[]')))
    const textId = names.map((name) => manifest.get(name)).find((id) => id !== undefined)
    if (textId !== undefined) return textId ? editsFrom(ledger.texts, textId, present) : hunksBetween('', present)
    const [committed = ''] = (await readCommitted(checkout, run.head, names)).values()
    return hunksBetween(committed, present)
  }
}
