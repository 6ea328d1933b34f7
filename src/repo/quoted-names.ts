// Where git has no `-z`, it writes an unusual name as a C string of bytes.

const ESCAPES: Readonly<Record<string, string>> = { a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' }

/** `names` has one character for each byte, as when it is read as Latin-1. */
export function decodeNames(names: string): string {
  const bytes = names.replace(/"|\\(?:([0-7]{3})|(.))/g, (_, octal?: string, letter = '') =>
    octal ? String.fromCharCode(parseInt(octal, 8)) : (ESCAPES[letter] ?? letter),
  )
  return Buffer.from(bytes, 'latin1').toString()
}

export const unquotePath = (path: string): string =>
  path.startsWith('"') ? decodeNames(Buffer.from(path).toString('latin1')) : path
