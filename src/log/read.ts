import { readFileSync } from 'node:fs'
import { z } from 'zod/mini'
import { codeOf } from '../repo/system.ts'
import { attempt } from '../text/failure.ts'
import { defaultLogFolder, LOG_VERSION, segmentNumbers, segmentPath } from './format.ts'

/** One finding that stopped a call or raised a question, as it is stored. */
const entrySchema = z.object({
  version: z.literal(LOG_VERSION),
  time: z.iso.datetime(),
  /** Who saw the command: `dsh`, or an agent's name. */
  source: z.string(),
  decision: z.enum(['ask', 'deny']),
  rule: z.string(),
  /** `git push --force`: never the whole command. */
  words: z.string(),
  cwd: z.string(),
})
export type LogEntry = z.infer<typeof entrySchema>

/** The entries, oldest first. Lines that are damaged, or in another version of the format, are counted as `skipped`. */
export function readLog(folder = defaultLogFolder()): { entries: LogEntry[]; skipped: number } {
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
