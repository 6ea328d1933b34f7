import { applyEdits } from '../text/edit.ts'
import type { Span } from '../text/span.ts'
import { PRIVATE_KEY, type SecretFormat, secretFormats } from './formats.ts'

export interface Secret extends Span {
  /** Such as `GitHub token`. */
  readonly name: string
}

/** What stands in for a secret wherever gitkeel repeats text. */
export const MASK = '***'

const NEAR = 300

/** Words, a repeated character or a run of the alphabet: none turns up by chance in a random key of this length. */
const PLACEHOLDER =
  /example|sample|dummy|placeholder|redacted|changeme|password|your[_-]|[_-]here|fake[_-]|[_-]fake|test[_-]|[_-]test|1234567|abcdefg|(.)\1{6}/i

let search: { readonly formats: readonly SecretFormat[]; readonly anyFormat: RegExp } | undefined

function compile(): NonNullable<typeof search> {
  const formats = secretFormats()
  return { formats, anyFormat: new RegExp(formats.map(({ pattern }) => `(${pattern.source})`).join('|'), 'g') }
}

/** The credentials in a text, in order. Placeholders and keys that are public by design are left out. */
export function findSecrets(text: string): Secret[] {
  // Compiling the formats costs a hook a millisecond, and each of them has such a run.
  if (!/[\w+/.%~!*=-]{12}/.test(text)) return []
  const { formats, anyFormat } = (search ??= compile())
  const secrets: Secret[] = []
  for (const match of text.matchAll(anyFormat)) {
    const [found, ...groups] = match
    const { name, publicNear } = formats[groups.indexOf(found)]!
    const [start, end] = [match.index, match.index + found.length]
    // The body of a key is long and has padding of its own, which reads as a repeated character.
    if (name !== PRIVATE_KEY && (continuesWord(text, start) || isPlaceholder(found))) continue
    if (!publicNear?.test(text.slice(Math.max(0, start - NEAR), end + NEAR))) secrets.push({ name, start, end })
  }
  return secrets
}

/** As `sk-` does in `task-`. The `n` of `\n` and the `D` of `%3D` end no word. */
function continuesWord(text: string, start: number): boolean {
  return /\w/.test(text[start]!) && /(?<!\\|%[0-9A-F])[A-Za-z0-9]$/.test(text.slice(Math.max(0, start - 3), start))
}

const isPlaceholder = (found: string): boolean => PLACEHOLDER.test(found) || new Set(found.slice(-16)).size < 6

/** The text with each credential masked. Every line keeps its number. */
export function maskSecrets(text: string): string {
  const masked = (secret: string) => (secret.startsWith('://') ? `://${MASK}@` : secret.replace(/[^\r\n]+/g, MASK))
  return applyEdits(
    text,
    findSecrets(text).map((secret) => ({ ...secret, text: masked(text.slice(secret.start, secret.end)) })),
  )
}

/** The same with a star for each character, so that every column keeps its number too. */
export function blankSecrets(text: string): string {
  return applyEdits(
    text,
    findSecrets(text).map(({ start, end }) => ({ start, end, text: '*'.repeat(end - start) })),
  )
}

/** Places where a command line holds a credential of any format. A value that is a variable gives nothing away. */
const CREDENTIAL_PLACES = [
  /((?:TOKEN|SECRET|PASSWORD|PASSWD|_PAT|API_?KEY|ACCESS_KEY|PRIVATE_KEY) ?= ?)(?:'[^']+'|"[^"$`]+"|[^\s"'$`;&|()<>]+)/g,
  /(--(?:password|token|otp)[= ])(?:'[^']+'|"[^"$`]+"|[^\s"'$`;&|()<>-][^\s"';&|()<>]*)/g,
  /(:\/\/[^\s/:@]{0,100}:)[^\s/@$][^\s/@]{0,300}(?=@)/g,
  /(Authorization: ?(?:Bearer|Basic|token) )[\w+/=.~-]+/gi,
]

/** Masks more than `maskSecrets` does, and too much for source code: `GH_TOKEN=x` loses its value whatever it is. */
export function maskCommand(command: string): string {
  return CREDENTIAL_PLACES.reduce((text, place) => text.replace(place, `$1${MASK}`), maskSecrets(command))
}
