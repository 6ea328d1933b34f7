// Importing it costs a hook milliseconds, and most calls need no digest.
const crypto = () => process.getBuiltinModule('node:crypto')

/** The first `digits` hex digits of the SHA-256 of `parts`. As JSON, no two lists run together into the same text. */
export const digest = (parts: unknown, digits = 16): string =>
  crypto().createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, digits)

export const fullDigest = (parts: unknown): string => digest(parts, 64)

export type HashName = 'sha1' | 'sha256'

/** The hash function that gave a git object this id. */
export const hashOf = (id: string): HashName => (id.length === 64 ? 'sha256' : 'sha1')

/** The id that git gives to a file with these bytes. */
export const blobId = (bytes: Uint8Array, hash: HashName): string =>
  crypto().createHash(hash).update(`blob ${bytes.length}\0`).update(bytes).digest('hex')
