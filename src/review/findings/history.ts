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
export function editHistory({ checkout, ledger }: Project, revision: Revision) {
  const edits = new Map<string, Promise<FileEdit>>()
  const manifests = new Map<string, Map<string, string | null>>()
  const filesOf = (run: RunStart) => getOrInsert(manifests, run.runId, () => manifestOf(ledger.texts, run))

  async function compare(run: RunStart, path: string): Promise<FileEdit> {
    await revision.load([path])
    const present = revision.textOf(path, 'after') ?? ''
    const names = [path, revision.changeOf(path)?.oldPath ?? path]
    const since = (earlier = ''): FileEdit => ({ earlier, hunks: hunksBetween(earlier, present) })

    const textId = names.map((name) => filesOf(run).get(name)).find((id) => id !== undefined)
    if (textId === undefined) return since(...(await readRedacted(checkout, run.base, names)).values())
    if (textId === textIdOf(present)) return since(present)
    // The first release stored texts with their credentials.
    return since(maskSecrets((textId && ledger.texts.get(textId)) ?? ''))
  }

  return {
    editSince: (run: RunStart, path: string) => getOrInsert(edits, `${run.runId}:${path}`, () => compare(run, path)),
    wasChangedIn: (run: RunStart, path: string) => filesOf(run).has(path),
    /** Every file that may differ from what the run saw. */
    async pathsSince(run: RunStart): Promise<string[]> {
      const { base, files } = revision.snapshot
      const committed = await pathsBetween(checkout, run.base, base)
      const seen = [...filesOf(run).keys()].map((path) => revision.changeOf(path)?.path ?? path)
      return [...new Set([...files.map(({ path }) => path), ...seen, ...committed])]
    },
  }
}
