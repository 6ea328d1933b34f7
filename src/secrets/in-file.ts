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

const SETTING = /^[ \t]*(?:export |machine .* )?["']?([\w.-]{1,80})["']?[ \t]*[=: ][ \t]*["']?([^\r\n"']*)/gm
const CREDENTIAL_NAME = /(?:secret|token|passw(?:or)?d|pass|pwd|(?:^|_|api)key|key-data|auth|credentials?)(?:_base)?$/i
const PUBLIC_NAME = /public|publishable|anon|site_?key/i
const URL_WITH_PASSWORD = /:\/\/[^\s/:@]*:([^\s/@]+)@(?!localhost|127\.|[\w-]+[:/])/
const NO_CREDENTIAL =
  /^.{0,5}$|^[$<{[#]|^(?:op:|encrypted:|ENC\[|[./~])|example|sample|dummy|placeholder|change|replace|your|here|fake|test|mock|local|todo|xxx|\*\*\*|^(?:dev|password|secret|postgres|admin)(?![a-z\d])/i

/** `text` may be some lines of the file, or a NUL for content that cannot be read. */
export function leaksIn(path: string, text: string, isNew: boolean): Leak[] {
  const found = findSecrets(text).map(({ name, start, end }) => ({
    name,
    start,
    sample: longestLineOf(text.slice(start, end)),
  }))
  const isSensitive = found.length === 0 && isSecretFile(path)
  if (found.length === 0 && !isSensitive) return []

  const settings = isSensitive
    ? [...text.matchAll(SETTING)].filter(([, name, value]) => isCredentialSetting(name!, value!))
    : []
  const filled = settings.filter(
    ({ 2: value }) => !NO_CREDENTIAL.test(URL_WITH_PASSWORD.exec(value!)?.[1] ?? value!.trim()),
  )
  const isStore = KEY_STORE.test(path)
    ? !DEBUG_KEY_STORE.test(path)
    : LOCAL_SETTINGS.test(path) && settings.length === 0 && /^\w+=\S/m.test(text)
  if (isSensitive && isNew && isStore && text.trim() !== '' && !WAIVER.test(text)) return [{ line: 1 }]

  const [locate, lines] = [locator(text), text.split('\n')]
  return [...found, ...filled.map((match) => ({ start: match.index, sample: match[0].trim() }))]
    .map(({ start, ...leak }) => ({ ...leak, line: locate(start).line }))
    .filter(({ line }) => !WAIVER.test(lines[line - 1]!.slice(-200)))
}

const isCredentialSetting = (name: string, value: string): boolean =>
  (CREDENTIAL_NAME.test(name) && !PUBLIC_NAME.test(name)) || URL_WITH_PASSWORD.test(value)

/** The first line of a key's body is much the same in every key of its kind, so the last of the longest is taken. */
const longestLineOf = (secret: string): string =>
  secret.split(/\r?\n/).reduce((longest, line) => (line.length >= longest.length ? line : longest))
