import { locator } from '../text/position.ts'
import { isSecretFile } from './files.ts'
import { findSecrets } from './scan.ts'

/** A credential in a file. */
export interface Leak {
  /** Such as `GitHub token`. Absent when the file's name is what gives it away. */
  readonly name?: string
  /** From 1. */
  readonly line: number
  /** One line of it, by which it can be found elsewhere. Never to be shown. */
  readonly sample?: string
}

/** Ours, and those of gitleaks and detect-secrets, so that a line needs only one. */
const WAIVER = /gitkeel-ignore[ \t]+secret|gitleaks:allow|pragma: allowlist secret/

/** These hold only credentials, and mostly in a form that no pattern can know. */
const KEY_STORE = /\.(?:p12|pfx|ppk|jks|keystore|kdbx)$|(?:^|\/)(?:id_\w+|\.git-credentials|\.pgpass)$/i
/** Android's tools make this one, with a password that their manual prints. */
const DEBUG_KEY_STORE = /debug\.keystore$/
/** By convention these belong to one machine, unlike `.env.test`. */
const LOCAL_SETTINGS = /(?:^|\/)\.env(?:\.(?:\w+\.)?local)?$/
/** Many of these hold nothing secret, so only their content counts. */
const NAMED_FOR_CREDENTIALS =
  /(?:^|\/)(?:\.npmrc|\.envrc|(?:credentials|secrets?|client_secret[^/]*)\.(?:json|ya?ml|toml|ini)|credentials)$|\.tfvars$/

const SETTING = /^[ \t]*(?:export |machine [^\n]{0,200} )?["']?([\w.-]{1,80})["']?[ \t]*[=: ][ \t]*["']?([^\r\n"']*)/gm
const CREDENTIAL_NAME = /(?:secret|token|passw(?:or)?d|pass|pwd|(?:^|_|api)key|key-data|auth|credentials?)(?:_base)?$/i
export const PUBLIC_NAME = /public|publishable|anon|site_?key/i
const URL_WITH_PASSWORD = /:\/\/[^\s/:@]*:([^\s/@]+)@(?!localhost|127\.|[\w-]+[:/])/
const MIN_PASSWORD_LENGTH = 6
const NO_CREDENTIAL =
  /^(?:true|false|null|none|\d{0,5})$|^[$<{[#]|^(?:op:|encrypted:|ENC\[|[./~])|example|sample|dummy|placeholder|change|replace|your|here|fake|test|mock|local|todo|xxx|\*\*\*|^(?:dev|password|secret|postgres|admin)(?![a-z\d])/i

/** `text` may be some lines of the file, or a NUL for content that cannot be read. */
export function leaksIn(path: string, text: string, isNew: boolean): Leak[] {
  const formatted = findSecrets(text).map(({ name, start, end }) => ({
    name,
    start,
    sample: longestLineOf(text.slice(start, end)),
  }))
  const isSensitive = isSecretFile(path) || NAMED_FOR_CREDENTIALS.test(path)
  if (formatted.length === 0 && !isSensitive) return []

  const settings = isSensitive
    ? [...text.matchAll(SETTING)].filter(([, name, value]) => isCredentialSetting(name!, value!))
    : []
  const isGivenAwayByName = isSensitive && isNew && formatted.length + settings.length === 0 && isPrivate(path, text)
  if (isGivenAwayByName) return WAIVER.test(text) ? [] : [{ line: 1 }]

  const filled = settings.filter(({ 2: value }) => isFilledIn(value!, path))
  const [locate, lines] = [locator(text), text.split('\n')]
  const unformatted = filled.filter((match) => findSecrets(match[0]).length === 0)
  return [...formatted, ...unformatted.map((match) => ({ start: match.index, sample: match[0].trim() }))]
    .map(({ start, ...leak }) => ({ ...leak, line: locate(start).line }))
    .filter(({ line }) => !isWaived(lines[line - 1]!))
}

export const isWaived = (line: string): boolean => WAIVER.test(line.slice(-200))

/** The random passwords that a template shares with the real `.env`. A memorable one is a default, meant to be shared. */
export function passwordsSharedBy(template: string, original: string): Leak[] {
  const lines = new Set(original.split('\n').map((line) => line.trim().replace(/["']$/, '')))
  const isShared = ({ name, sample = '' }: Leak) =>
    name === undefined && lines.has(sample) && looksRandom(sample.replace(/^[^=]*=["']?/, ''))
  return leaksIn('.env', template, false).filter(isShared)
}

/** A long run of hex digits, or digits and both cases with no word among them, unlike `postgres123`. */
const looksRandom = (value: string): boolean =>
  /[\da-f]{24}/.test(value) || (/^(?=.*\d)(?=.*[a-z])(?=.*[A-Z]).{12}/.test(value) && !/[a-z]{6}/.test(value))

function isPrivate(path: string, text: string): boolean {
  if (KEY_STORE.test(path)) return text.trim() !== '' && !DEBUG_KEY_STORE.test(path)
  return LOCAL_SETTINGS.test(path) && /^\w+=\S/m.test(text)
}

/** Outside an `.env` file, a setting such as `key: db-password` often only names a secret, so it must look random. */
function isFilledIn(given: string, path: string): boolean {
  const value = URL_WITH_PASSWORD.exec(given)?.[1] ?? given.trim()
  if (value.length < MIN_PASSWORD_LENGTH && !LOCAL_SETTINGS.test(path)) return false
  return !NO_CREDENTIAL.test(value) && (isSecretFile(path) || /^(?=.*\d)(?=.*[a-z])[^\s(]{10,}$/i.test(value))
}

const isCredentialSetting = (name: string, value: string): boolean =>
  (CREDENTIAL_NAME.test(name) && !PUBLIC_NAME.test(name)) || URL_WITH_PASSWORD.test(value)

/** The first line of a key's body is much the same in every key of its kind, so the last of the longest is taken. */
const longestLineOf = (secret: string): string =>
  secret.split(/\r?\n/).reduce((longest, line) => (line.length >= longest.length ? line : longest))
