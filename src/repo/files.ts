import type { Stats } from 'node:fs'
import { normalizePath } from '../analysis/path.ts'
import { attempt } from '../text/failure.ts'
import { withoutByteOrderMark } from '../text/line-ends.ts'

// Importing node:fs as an ES module would load its streams and promises too, which a hook cannot afford.
const fs = process.getBuiltinModule('node:fs')

const MAX_TEXT_BYTES = 1024 * 1024

/** What a path leads to. A path that cannot be followed, for whatever reason, leads nowhere. */
export function statOf(path: string): Stats | undefined {
  return attempt(() => fs.statSync(path, { throwIfNoEntry: false }))
}

/** The text of a regular file, without a byte-order mark. Never waits on a FIFO. */
export function readText(path: string, ifUnreadable?: string): string | undefined {
  const stats = statOf(path)
  if (!stats?.isFile()) return undefined
  if (stats.size > MAX_TEXT_BYTES) return ifUnreadable
  // Files of the kernel's claim to be empty, and some of them never end.
  return stats.size === 0 ? '' : (attempt(() => withoutByteOrderMark(fs.readFileSync(path, 'utf8'))) ?? ifUnreadable)
}

/** `statOf` without following a link at the end of the path. */
export const linkStatOf = (path: string): Stats | undefined =>
  attempt(() => fs.lstatSync(path, { throwIfNoEntry: false }))

export const isTaken = (path: string): boolean => linkStatOf(path) !== undefined

/** The content as git would store it: the bytes of a regular file, or the target of a link. */
export function readBytes(path: string): Buffer | undefined {
  const stats = linkStatOf(path)
  if (stats?.isSymbolicLink()) return attempt(() => fs.readlinkSync(path, 'buffer'))
  return stats?.isFile() ? attempt(() => fs.readFileSync(path)) : undefined
}

/** As git stores a file under `core.autocrlf`. */
export const withUnixLineEnds = (bytes: Buffer): Buffer =>
  Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')

export const namesIn = (directory: string): readonly string[] => attempt(() => fs.readdirSync(directory)) ?? []

export const isExecutable = (path: string): boolean =>
  attempt(() => (fs.accessSync(path, fs.constants.X_OK), true)) ?? false

/** As much of a normalised path as exists. */
export function existingPart(path: string): string {
  if (statOf(path)) return path
  let end = path.indexOf('/') + 1
  let next = path.indexOf('/', end)
  while (next !== -1 && statOf(path.slice(0, next))) {
    end = next
    next = path.indexOf('/', end + 1)
  }
  return path.slice(0, end)
}

/** Resolves the links in a path that exists. */
export function followLinks(path: string): string {
  const real = attempt(() => fs.realpathSync.native(path)) ?? path
  return real === path ? path : normalizePath(real)
}

/** Resolves the links in as much of a normalised path as exists. */
export function realPath(path: string): string {
  const existing = existingPart(path)
  const real = followLinks(existing)
  return real === existing ? path : normalizePath(`./${path.slice(existing.length)}`, real)
}

/** The root is its own parent. */
export const parentOf = (path: string): string => (path.includes('/') ? normalizePath('..', path) : path)
