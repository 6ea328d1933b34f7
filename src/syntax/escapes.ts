/** A backslash that Bash removes in a heredoc's body and between backquotes. The group is what remains of a match. */
export const ESCAPE = /\\(?:\n|([$`\\]))/g

/** The same between double quotes, backquotes in there included. */
export const ESCAPE_IN_STRING = /\\(?:\n|([$`"\\]))/g

/** `\n` and its relatives, in `$'...'`, `echo -e` and `printf`. */
// oxfmt-ignore
export const NAMED_ESCAPES: Readonly<Record<string, string>> = {
  a: '\x07', b: '\b', e: '\x1b', E: '\x1b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', '\\': '\\', "'": "'", '"': '"', '?': '?',
}

/** Byte escapes are matched in runs, because several may spell one UTF-8 character. */
export const ANSI_C_ESCAPE =
  /((?:\\(?:[0-7]{1,3}|x[\dA-Fa-f]{1,2}|x\{[\dA-Fa-f]+\}?))+)|\\(u[\dA-Fa-f]{1,4}|U[\dA-Fa-f]{1,8})|\\c(\\\\|.)|\\(.)/gs

/** The value of `$'text'`. Bash's strings end at a NUL, so the value does too. */
export function decodeAnsiC(text: string): string {
  const decoded = text.replace(
    ANSI_C_ESCAPE,
    (escape, bytes?: string, unicode?: string, control?: string, other = '') => {
      if (bytes) return decodeBytes(bytes)
      if (unicode) return decodeCodePoint(Number.parseInt(unicode.slice(1), 16))
      if (control) return control === '?' ? '\x7f' : String.fromCharCode(control.charCodeAt(0) & 0x1f)
      return NAMED_ESCAPES[other] ?? escape
    },
  )
  return decoded.split('\0', 1)[0]!
}

function decodeBytes(escapes: string): string {
  const byteOf = (digits: string): number =>
    digits.startsWith('x') ? Number.parseInt(digits.replace(/[x{}]/g, '').slice(-2), 16) : Number.parseInt(digits, 8)
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(Uint8Array.from(escapes.split('\\').slice(1), byteOf))
}

const decodeCodePoint = (code: number): string => (code > 0x10ffff ? '\ufffd' : String.fromCodePoint(code))
