import { digest } from '../../repo/digest.ts'
import type { ChangedFile } from '../../repo/snapshot/types.ts'
import { GAP, headingOf, passagesOf } from './excerpt.ts'

export const SHARD_BYTES = 60_000

/** As much of a change as one worker is given. */
export interface Shard {
  /** Covers the whole of each file too, since a worker may read beyond the hunks. */
  readonly id: string
  readonly files: readonly ChangedFile[]
  readonly text: string
}

interface Piece {
  readonly file: ChangedFile
  readonly text: string
  readonly bytes: number
}

/** Splits by file, then by hunk, then by line, keeping the order of `files`. A file is taken whole or not at all. */
export function shardFiles(files: readonly ChangedFile[], maxBytes: number) {
  const taken: Piece[][] = []
  const leftOut: { file: ChangedFile; reason: 'too-large' | 'maxDiffBytes' }[] = []
  let room = maxBytes
  for (const file of files) {
    const pieces = piecesOf(file)
    const bytes = pieces.reduce((total, piece) => total + piece.bytes, 0)
    if (pieces.some((piece) => piece.bytes > 2 * SHARD_BYTES)) leftOut.push({ file, reason: 'too-large' })
    else if (bytes > room) leftOut.push({ file, reason: 'maxDiffBytes' })
    else {
      taken.push(pieces)
      room -= bytes
    }
  }
  const shards = pack(taken.flat(), ({ bytes }) => bytes).map((pieces) =>
    shardOf([...new Set(pieces.map(({ file }) => file))], pieces.map(({ text }) => text).join('\n\n')),
  )
  return { shards, leftOut }
}

function shardOf(files: readonly ChangedFile[], text: string): Shard {
  return { id: digest([text, files.map(({ before, after }) => [before?.id, after?.id])], 12), files, text }
}

function piecesOf(file: ChangedFile): Piece[] {
  const passages = passagesOf(file).flatMap((rows) => {
    const whole = rows.join('\n')
    return byteLength(whole) <= SHARD_BYTES ? [whole] : pack(rows, byteLength).map((part) => part.join('\n'))
  })
  const groups = passages.length > 0 ? pack(passages, byteLength) : [[]]
  return groups.map((group) => {
    const text = `${headingOf(file)}\n${group.join(`\n${GAP}\n`)}`
    return { file, text, bytes: byteLength(text) }
  })
}

const byteLength = (text: string): number => Buffer.byteLength(text) + '\n'.length

/** Fills groups of up to a shard's size, in order. An item that is larger by itself gets a group of its own. */
function pack<Item>(items: readonly Item[], sizeOf: (item: Item) => number): Item[][] {
  const groups: Item[][] = []
  let used = Infinity
  for (const item of items) {
    const size = sizeOf(item)
    if (used + size > SHARD_BYTES) {
      groups.push([])
      used = 0
    }
    groups.at(-1)!.push(item)
    used += size
  }
  return groups
}
