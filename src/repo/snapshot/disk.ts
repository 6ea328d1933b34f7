import { createReadStream, fstatSync, lstatSync, readFileSync, readlinkSync, type BigIntStats } from 'node:fs'
import { join } from 'node:path'
import { withUnixLineEnds } from '../files.ts'
import type { Checkout } from './checkout.ts'
import { MAX_FILE_BYTES, objectHash, versionOf, type Blob } from './objects.ts'
import type { Version } from './types.ts'

/** What git says of a tracked file on disk. */
export interface Expectation {
  readonly mode: string
  readonly id: string | undefined
}

const UNREADABLE: Version = { id: '', mode: '', opacity: 'unreadable' }

/** Reads a file of the work tree. One that cannot be read stays in the snapshot, so that it is not overlooked. */
export async function readVersion(checkout: Checkout, path: string, expected?: Expectation): Promise<Version> {
  const file = join(checkout.root, path)
  try {
    const stats = lstatSync(file)
    if (stats.isSymbolicLink()) return versionOf(blobOf(checkout, readlinkSync(file, 'buffer')), '120000')
    if (!stats.isFile()) return UNREADABLE
    const mode = expected?.mode ?? (stats.mode & 0o100 ? '100755' : '100644')
    if (stats.size > MAX_FILE_BYTES) return versionOf({ id: await streamedId(checkout, file, stats.size) }, mode)
    return versionOf(asGitSeesIt(checkout, readFileSync(file), expected?.id), mode)
  } catch {
    return UNREADABLE
  }
}

/** Tells the files that this process prints to, as with `> report.txt 2>&1`. They grow while a snapshot is in use. */
export function ownOutputIn({ root }: Checkout): (path: string) => boolean {
  const outputs = [1, 2].flatMap((descriptor) => fileIdOf(() => fstatSync(descriptor, { bigint: true })) ?? [])
  return (path) =>
    outputs.length > 0 && outputs.includes(fileIdOf(() => lstatSync(join(root, path), { bigint: true })) ?? '')
}

function fileIdOf(stat: () => BigIntStats): string | undefined {
  try {
    const stats = stat()
    return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined
  } catch {
    return undefined
  }
}

const blobOf = (checkout: Checkout, bytes: Buffer): Blob => ({
  id: objectHash(checkout, 'blob', bytes.length).update(bytes).digest('hex'),
  bytes,
})

/** Under `core.autocrlf` git drops the CR of each line. Its id for the file tells whether it did. */
function asGitSeesIt(checkout: Checkout, bytes: Buffer, expectedId: string | undefined): Blob {
  const raw = blobOf(checkout, bytes)
  if (expectedId === undefined || raw.id === expectedId) return raw
  const converted = blobOf(checkout, withUnixLineEnds(bytes))
  return converted.id === expectedId ? converted : raw
}

async function streamedId(checkout: Checkout, file: string, size: number): Promise<string> {
  const hash = objectHash(checkout, 'blob', size)
  for await (const chunk of createReadStream(file)) hash.update(chunk)
  return hash.digest('hex')
}
