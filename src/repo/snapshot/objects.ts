import { createHash, type Hash } from 'node:crypto'
import { Failure } from '../../text/failure.ts'
import { readGit, type Checkout } from './checkout.ts'
import type { Version } from './types.ts'

export const MAX_FILE_BYTES = 16 * 2 ** 20
const MAX_TOTAL_BYTES = 512 * 2 ** 20
export const SUBMODULE_MODE = '160000'

/** `bytes` is missing for a file past the size limit. */
export interface Blob {
  readonly id: string
  readonly bytes?: Buffer
}

/** Starts the hash that gives git's id of an object, once its content is added. */
export const objectHash = ({ objectFormat }: Checkout, type: 'blob' | 'tree', size: number): Hash =>
  createHash(objectFormat).update(`${type} ${size}\0`)

export function versionOf({ id, bytes }: Blob, mode: string): Version {
  if (!bytes) return { id, mode, opacity: 'too-large' }
  return bytes.includes(0) ? { id, mode, opacity: 'binary' } : { id, mode, text: bytes.toString() }
}

export function assertAffordable(totalBytes: number): void {
  if (totalBytes <= MAX_TOTAL_BYTES) return
  throw new Failure({
    en: `The changed files hold over ${MAX_TOTAL_BYTES / 2 ** 20} MiB. Review a smaller change.`,
    zh: `改动的文件超过 ${MAX_TOTAL_BYTES / 2 ** 20} MiB。请缩小审查范围。`,
  })
}

/** For a link that leads to no file of the commit, git writes two lines where it otherwise writes one. */
const BROKEN_LINK = /^(?:symlink|dangling|loop|notdir) \d+\n.*/gm

/** Reads blobs by id or as `commit:path`, with two processes however many there are. Other names are left out. */
export async function readBlobs(checkout: Checkout, names: Iterable<string>): Promise<Map<string, Blob>> {
  // A line break would end the request early.
  const wanted = [...new Set(names)].filter((name) => !/[\n\0]/.test(name))
  const blobs = new Map<string, Blob>()
  if (wanted.length === 0) return blobs

  const listing = await readGit(checkout, ['cat-file', '--batch-check', '--follow-symlinks'], `${wanted.join('\n')}\n`)
  const readable: { name: string; id: string; size: number }[] = []
  for (const [index, line] of listing.toString().replace(BROKEN_LINK, 'missing').split('\n').entries()) {
    const [, id, size] = /^([0-9a-f]+) blob (\d+)$/.exec(line) ?? []
    if (id === undefined) continue
    if (Number(size) > MAX_FILE_BYTES) blobs.set(wanted[index]!, { id })
    else readable.push({ name: wanted[index]!, id, size: Number(size) })
  }
  if (readable.length === 0) return blobs
  assertAffordable(readable.reduce((total, { size }) => total + size, 0))

  const request = readable.map(({ id }) => `${id}\n`).join('')
  const contents = await readGit(checkout, ['cat-file', '--batch', '--buffer'], request)
  let at = 0
  for (const { name, id, size } of readable) {
    const start = contents.indexOf(0x0a, at) + 1
    blobs.set(name, { id, bytes: contents.subarray(start, start + size) })
    at = start + size + 1
  }
  return blobs
}

/** Each of `paths` that is a file in `commit`, or a link to one, with its text if it has any. */
export async function readCommitted(
  checkout: Checkout,
  commit: string | null,
  paths: readonly string[],
): Promise<Map<string, string | undefined>> {
  const texts = new Map<string, string | undefined>()
  if (commit === null) return texts
  // Git reads a leading `./` or `../` as a path on disk, and stops at one that leaves the repository.
  const names = paths.filter((path) => !/^\.\.?\//.test(path)).map((path) => `${commit}:${path}`)
  for (const [name, blob] of await readBlobs(checkout, names)) {
    texts.set(name.slice(commit.length + 1), versionOf(blob, '').text)
  }
  return texts
}
