import { escapeGlob } from '../../analysis/glob.ts'
import { baseName } from '../../analysis/path.ts'
import type { ShellState } from '../../analysis/state/shell-state.ts'
import { ANYTHING, type Template, WILDCARD } from '../../analysis/template.ts'
import { type Argument, argumentOf, valueOf } from '../../analysis/value.ts'
import type { Span } from '../../text/span.ts'
import { globOf } from './patterns.ts'
import { readEnvironment } from './variables.ts'

const HOME = /^~(?=[\\/]|$)/
const FILE_SYSTEM = /^(?:Microsoft\.PowerShell\.Core\/)?FileSystem::/i

export const withHome = (shell: ShellState, path: Template): Template =>
  HOME.test(path) ? (readEnvironment(shell, 'HOME') ?? ANYTHING) + path.slice(1) : path

/** A path as a cmdlet reads it. Both kinds of slash divide it, on every system. */
export const pathOf = (shell: ShellState, written: Template): Template =>
  withHome(shell, written).replaceAll('\\', '/').replace(FILE_SYSTEM, '')

export const temporaryFile = (shell: ShellState): Template => `/tmp${shell.files.temporaryPath()}`

/** The name of a drive that holds no files, such as `env` or `hklm`, in lower case. */
export const providerOf = (path: Template): string | undefined => /^([a-z]{2,}):/i.exec(path)?.[1]!.toLowerCase()

/** An argument that stands for the files that match a glob, as Bash would give it. */
export function globArgument(glob: Template, span: Span): Argument {
  const text = glob.replace(/\\([^])|\*+(?:\/\*+)*/g, (_, escaped = WILDCARD) => escaped)
  return { ...argumentOf(text, span, true), glob: valueOf(glob) }
}

/** A path in which wildcards are live. */
export const patternArgument = (path: Template, span: Span): Argument =>
  /[*?[]/.test(path) ? globArgument(globOf(path), span) : argumentOf(path, span)

/** The glob for the entries of a folder whose names fit `pattern`. */
export const globUnder = (folder: Template, pattern: Template, recursive: boolean): Template =>
  `${escapeGlob(folder).replace(/\/$/, '')}/${recursive ? '**/' : ''}${globOf(pattern)}`

const withoutFinalSlash = (path: Template) => path.replace(/(?<=[^\\/:])[\\/]$/, '')

export const leafOf = (path: Template): Template => baseName(withoutFinalSlash(path).replaceAll('\\', '/'))

export function parentOf(path: Template): Template {
  const whole = withoutFinalSlash(path)
  const leaf = leafOf(whole)
  // A gap may hold any number of slashes.
  return leaf.includes(ANYTHING) ? ANYTHING : withoutFinalSlash(whole.slice(0, whole.length - leaf.length))
}

export const joinPaths = (parts: readonly Template[]): Template =>
  parts.reduce((path, part) => `${path.replace(/[\\/]$/, '')}/${part.replace(/^[\\/]/, '')}`)
