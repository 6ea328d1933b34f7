/** Characters that mean nothing to Bash anywhere in an argument. */
const INERT = /^[\w@%+=:,./-]+$/

/** Writes `text` as one Bash argument that stands for exactly that text. As a first word, `if` or `a=b` would not. */
export function quote(text: string): string {
  // Nothing can be escaped between single quotes, so a quote closes them, is escaped, and opens them again.
  return INERT.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`
}
