// Which texts of reviewed files are stored, and for how long.
import { readdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import type { Snapshot } from '../../repo/snapshot/types.ts'
import type { Ledger } from './ledger.ts'
import type { RunStart } from './records.ts'
import { textIdOf, type TextStore } from './texts.ts'

/** Far longer than a run can last, so nothing is taken from under one. */
const KEPT_MS = 7 * 24 * 60 * 60 * 1000

/** Each changed path with the id of its text, or `null` when it has none. */
const Manifest = z.array(z.tuple([z.string(), z.string().nullable()]))

export const manifestOf = (texts: TextStore, { manifestId }: RunStart): Map<string, string | null> =>
  new Map(Manifest.parse(JSON.parse(texts.get(manifestId) ?? '[]')))

/** Stores the files as a change leaves them, but for the skipped ones, and returns the id of the list of them all. */
export function storeSnapshot(texts: TextStore, { files }: Snapshot, skipped: readonly { path: string }[]): string {
  const unread = new Set(skipped.map(({ path }) => path))
  for (const { path, after } of files) if (after?.text !== undefined && !unread.has(path)) texts.put(after.text)
  const manifest = files.map(({ path, after }) => [path, after?.text === undefined ? null : textIdOf(after.text)])
  return texts.put(JSON.stringify(manifest))
}

/** Removes the texts that no run has used for a week and no open finding needs, and the drafts of killed writers. */
export function prune(ledger: Ledger): void {
  const oldest = Date.now() - KEPT_MS
  const isOld = (file: string) => (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Infinity) < oldest
  const old = [ledger.texts.folder, join(ledger.folder, 'tmp')].flatMap((folder) =>
    readdirSync(folder)
      .map((name) => ({ name, file: join(folder, name) }))
      .filter(({ file }) => isOld(file)),
  )
  if (old.length === 0) return
  const needed = neededTexts(ledger)
  for (const { name, file } of old) if (!needed.has(name)) rmSync(file, { force: true })
}

/** A finding is followed from its own text, and a fix is told from what the runs that reported it saw. */
function neededTexts(ledger: Ledger): Set<string | null | undefined> {
  const state = ledger.read()
  const open = state.open()
  const runs = new Set(open.flatMap(({ since, runs: reporting }) => [since, [...reporting].at(-1)!]))
  const seen = [...runs].map((runId) => state.runOf(runId))
  return new Set([
    ...open.map(({ finding }) => finding.trail?.textId),
    ...seen.flatMap((run) => [run.manifestId, ...manifestOf(ledger.texts, run).values()]),
  ])
}
