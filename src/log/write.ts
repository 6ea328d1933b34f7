import { appendFileSync, mkdirSync, rmSync, statSync } from 'node:fs'
import { keepStart } from '../text/clip.ts'
import { defaultLogFolder, LOG_VERSION, segmentNumbers, segmentPath } from './format.ts'
import type { LogEntry } from './read.ts'

const SEGMENT_BYTES = 256 * 1024
const SEGMENTS_KEPT = 4
const MAX_ENTRIES_PER_CALL = 20
const MAX_FOLDER_LENGTH = 4096

export interface LoggedCall {
  readonly source: string
  readonly cwd: string
  readonly findings: readonly Pick<LogEntry, 'rule' | 'decision' | 'words'>[]
}

/** Records a call's findings. A log that cannot be written must not change a verdict, so the error is returned. */
export function recordFindings(call: LoggedCall, folder = defaultLogFolder()): Error | undefined {
  if (call.findings.length === 0 || process.env.GITKEEL_LOG === 'off') return undefined
  // A record starts with its line break, so that one cut short by a full disk cannot spoil the next.
  const text = entriesOf(call)
    .map((entry) => `\n${JSON.stringify(entry)}`)
    .join('')
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    // One write in append mode lands whole, whoever else is writing.
    appendFileSync(segmentWithRoom(folder), text, { mode: 0o600 })
    return undefined
  } catch (error) {
    return error as Error
  }
}

function entriesOf({ source, cwd, findings }: LoggedCall): LogEntry[] {
  const time = new Date().toISOString()
  const folder = keepStart(cwd, MAX_FOLDER_LENGTH)
  return findings
    .slice(0, MAX_ENTRIES_PER_CALL)
    .map(({ decision, rule, words }) => ({ version: LOG_VERSION, time, source, decision, rule, words, cwd: folder }))
}

function segmentWithRoom(folder: string): string {
  const numbers = segmentNumbers(folder)
  const newest = numbers.at(-1) ?? 1
  const size = statSync(segmentPath(folder, newest), { throwIfNoEntry: false })?.size ?? 0
  if (size < SEGMENT_BYTES) return segmentPath(folder, newest)

  const next = newest + 1
  for (const number of numbers) {
    if (number <= next - SEGMENTS_KEPT) rmSync(segmentPath(folder, number), { force: true })
  }
  return segmentPath(folder, next)
}
