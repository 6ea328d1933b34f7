import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { ownFolders } from '../repo/own-folders.ts'

/**
 * The log is a row of numbered files. A full file is never renamed or rewritten: writers move on to the next number.
 * So two writers that find it full at once agree on where to go, and no lock is needed.
 */
const SEGMENT_NAME = /^(\d+)\.jsonl$/

export const defaultLogFolder = (): string => join(ownFolders().log, 'log')

export const segmentPath = (folder: string, number: number): string =>
  join(folder, `${String(number).padStart(6, '0')}.jsonl`)

/** Oldest first. */
export function segmentNumbers(folder: string): number[] {
  return readdirSync(folder)
    .flatMap((name) => SEGMENT_NAME.exec(name)?.[1] ?? [])
    .map(Number)
    .sort((a, b) => a - b)
}

export const LOG_VERSION = 1
