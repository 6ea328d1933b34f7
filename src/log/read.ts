import { readFileSync } from 'node:fs'
import { z } from 'zod/mini'
import { codeOf } from '../repo/system.ts'
import { attempt } from '../text/failure.ts'
import { defaultLogFolder, LOG_VERSION, type LogEntry, segmentNumbers, segmentPath } from './format.ts'

const entrySchema = z.object({
  version: z.literal(LOG_VERSION),
  time: z.iso.datetime(),
  source: z.string(),
  decision: z.enum(['ask', 'deny']),
  rule: z.string(),
  words: z.string(),
  cwd: z.string(),
})

export interface Log {
  /** Oldest first. */
  readonly entries: readonly LogEntry[]
  /** Lines that are damaged or were written in another version of the format. */
  readonly skipped: number
}

export function readLog(folder = defaultLogFolder()): Log {
  const lines = unlessMissing(() => segmentNumbers(folder))
    // A writer may drop the oldest file between the listing and the reading.
    .flatMap((number) => unlessMissing(() => readFileSync(segmentPath(folder, number), 'utf8').split('\n')))
    .filter((line) => line.trim() !== '')
  const entries = lines.flatMap((line) => attempt(() => entrySchema.parse(JSON.parse(line))) ?? [])
  return { entries, skipped: lines.length - entries.length }
}

function unlessMissing<Item>(read: () => Item[]): Item[] {
  try {
    return read()
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return []
    throw error
  }
}
