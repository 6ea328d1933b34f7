import type { Word } from '../syntax/nodes/index.ts'
import { literalOf } from '../syntax/words.ts'
import { beginsWith, hasGap, startsWithGap, type Template } from './template.ts'
import { templateOf, type Value, valueOf } from './value.ts'

const DRIVE = /^([a-z]):(?:[\\/]|$)/i
const MSYS_DRIVE = /^\/(?:cygdrive\/)?([a-z])(?:\/|$)/i
const PLAIN_NAME = /^[a-z\d_-]*$/
const SHARE = /^(?:\\\\|\/\/)(?=[^\\/])/
/** What an absolute POSIX path cannot hold if it is already normal: an empty, `.` or `..` segment, or a drive. */
const IRREGULAR = /\/\.{0,2}(?:\/|$)|:/

/**
 * Resolves `path` against the directory `from`, without touching the disk. The result has forward slashes and no `.`,
 * or `..` that can be removed. Under a Windows directory, `/c/x`, `c:/x` and `C:\x` all give `C:/x`.
 */
export function normalizePath(path: string, from = '.'): string {
  const isAbsolute = isRooted(path)
  if (from[1] !== ':' && from[1] !== '/' && isRooted(from)) {
    const joined = isAbsolute ? path : `${from}/${path}`
    if (!IRREGULAR.test(joined)) return joined
  } else if (from === '.' && isAbsolute && !IRREGULAR.test(path)) return path
  const windows = DRIVE.test(from) || DRIVE.test(path) || SHARE.test(from)
  const [root, rest] = splitRoot(path, windows)
  if (root !== '' || startsWithGap(path)) return joinSegments(root, rest)
  const [baseRoot, base] = splitRoot(from, windows)
  return joinSegments(baseRoot, `${base}/${rest}`)
}

/** `normalizePath` for values. A path that starts with an unknown is taken to be absolute. */
export function resolvePath(path: Value, from: Value): Value {
  return valueOf(normalizePath(templateOf(path), templateOf(from)))
}

/** The name by which a program is known: `git` for `/usr/bin/git`, `GIT` and `C:\Git\cmd\git.exe`. */
export function programOf(path: Template): string | undefined {
  if (PLAIN_NAME.test(path)) return path
  const name = baseName(path.replaceAll('\\', '/'))
  if (hasGap(name)) return undefined
  const lowered = name.toLowerCase()
  return lowered.endsWith('.exe') ? lowered.slice(0, -'.exe'.length) : lowered
}

/** Empty unless the word is literal. */
export const programNamedBy = (word: Word | undefined): string => programOf((word && literalOf(word)) ?? '') ?? ''

export const baseName = (path: Template): Template => path.slice(path.lastIndexOf('/') + 1)

export function withoutFinalSlashes(path: Template): Template {
  let end = path.length
  while (end > 1 && path[end - 1] === '/') end--
  return path.slice(0, end)
}

/** What `dirname` prints. */
export const folderName = (path: Template): Template =>
  withoutFinalSlashes(path.slice(0, withoutFinalSlashes(path).lastIndexOf('/') + 1)) || '.'

const isRooted = (path: Template): boolean => beginsWith(path, '/') || startsWithGap(path)

function splitRoot(path: string, windows: boolean): [root: string, rest: string] {
  if (!windows) return [path.startsWith('/') ? '/' : '', path]
  const slashed = path.replaceAll('\\', '/')
  const drive = DRIVE.exec(slashed) ?? MSYS_DRIVE.exec(slashed)
  if (drive) return [`${drive[1]!.toUpperCase()}:/`, slashed.slice(drive[0].length)]
  return [SHARE.test(slashed) ? '//' : slashed.startsWith('/') ? '/' : '', slashed]
}

function joinSegments(root: string, rest: string): string {
  const segments: string[] = []
  for (const segment of rest.split('/')) {
    if (segment === '' || segment === '.') continue
    const last = segments.at(-1)
    if (segment !== '..') segments.push(segment)
    // A gap may stand for any number of segments, so `..` cannot cancel it.
    else if (last !== undefined && last !== '..' && !hasGap(last)) segments.pop()
    else if (last !== undefined || root === '') segments.push(segment)
  }
  return root + segments.join('/') || '.'
}
