// Importing it costs a hook milliseconds, and most calls need no digest.
const crypto = () => process.getBuiltinModule('node:crypto')

/** The first `digits` hex digits of the SHA-256 of `parts`. As JSON, no two lists run together into the same text. */
export const digest = (parts: unknown, digits = 16): string =>
  crypto().createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, digits)

export const fullDigest = (parts: unknown): string => digest(parts, 64)
