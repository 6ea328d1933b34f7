// Decides which scripts on disk are followed, and keeps that bounded and apart from the command that runs them.
import type { Answer } from '../answer.ts'
import { escapeGlob, globMatcher, withStars } from '../glob.ts'
import { baseName } from '../path.ts'
import type { ShellState } from '../state/shell-state.ts'
import { ANYTHING, hasGap, hasWildcard, type Template } from '../template.ts'
import { templateOf } from '../value.ts'

/** Past any of these, a script is taken for an unknown program. */
export const SCRIPT_LIMITS = { size: 128 * 1024, total: 1024 * 1024, count: 256, depth: 8 } as const

/** What a tool has installed, and the extensions of other languages. */
const NEVER_OPENED =
  /(?:^|\/)(?:node_modules|\.?venv|\.tox)\/|^\/(?:usr\/)?(?:local\/)?s?bin\/|\.(?:py|[cm]?[jt]s|rb|pl|exe)$/

/** False when the name alone shows that a file is no shell script of the project. The prefilter relies on this. */
export const mayBeProjectScript = (name: Template): boolean => !NEVER_OPENED.test(name)

export interface DiskScript {
  readonly text: string
  /** Normalised. */
  readonly path: string
}

/** The script that a name leads to, if its text comes from the disk: as it lies there, or copied, edited or piped. */
export function diskScript(shell: ShellState, name: Template, written?: Template): DiskScript | undefined {
  const { scripts } = shell.options
  if (!scripts || !mayBeProjectScript(name)) return undefined
  const path = (written && shell.unknowns.pathBehind(written)) ?? shell.locate(name)
  if (hasGap(path) || !mayBeProjectScript(path) || (written && !shell.unknowns.isDeferred(written))) return undefined
  const { cwd } = shell
  const stored = scripts.read(path, hasGap(cwd) ? undefined : cwd)
  const text = stored !== undefined && written ? templateOf(shell.unknowns.reveal(written)) : stored
  if (text === undefined || text.length > SCRIPT_LIMITS.size || text.includes('\0')) return undefined
  return { text: text.replaceAll('\r\n', '\n'), path }
}

/** One of the files that a name with a `*` in its last part stands for, as in `for f in tests/*.sh; do sh "$f"; done`. */
export function pickMatch(shell: ShellState, name: Template): Template {
  if (!hasWildcard(name)) return name
  const path = shell.locate(name)
  const folder = path.slice(0, path.lastIndexOf('/') + 1)
  const pattern = withStars(escapeGlob(baseName(path)))
  if (hasGap(folder + pattern)) return name
  const matches = shell.options.scripts!.namesIn(folder).filter(globMatcher(pattern, 'files'))
  return matches.length === 0 ? name : folder + shell.paths.among(matches, ANYTHING)
}

/** The script that code such as `"$(cat file)"` is the text of. */
export function scriptBehind(shell: ShellState, code: Template): DiskScript | undefined {
  const path = shell.unknowns.pathBehind(code)
  return path === undefined ? undefined : diskScript(shell, path, code)
}

/** Runs a script unless a limit forbids it, and tells whether it did. A `key` that is running is not entered again. */
export function follow(shell: ShellState, key: string, length: number, run: () => void): boolean {
  const usage = shell.rare.scripts
  const { running } = usage
  if (running.length === SCRIPT_LIMITS.depth || running.includes(key)) return false
  if (++usage.count > SCRIPT_LIMITS.count || (usage.length += length) > SCRIPT_LIMITS.total) return false
  // The script has fuel of its own, and leaves the rest of the command its share.
  shell.budget.refuel({ start: 0, end: length })
  running.push(key)
  run()
  running.pop()
  shell.budget.refuel({ start: 0, end: shell.context.origin.text.length })
  return true
}

/** `follow` for a child process. Its output is dropped, so text from the script reaches later commands only in a file. */
export function followChild(shell: ShellState, key: string, length: number, run: () => void): boolean {
  const { descriptors, hasRunDiskText, files, place } = shell
  const { clock } = files
  for (const descriptor of [1, 2]) shell.connect(descriptor, undefined)
  const followed = follow(shell, key, length, run)
  shell.descriptors = descriptors
  shell.place = place
  if (files.writtenBetween(clock, files.clock).length === 0) shell.hasRunDiskText = hasRunDiskText
  return followed
}

/** The names by which scripts know a project's root. */
const ROOT_MARKER = /\/(?:\.[\w.-]+|package\.json|go\.mod|Cargo\.toml|pyproject\.toml|Makefile)$/

/**
 * A script finds its root by testing one folder after another, and must not be taken to go past it. So in a script on
 * disk, a test looks at the disk, unless the call has replaced the path. A missing path is still `maybe`, since a
 * program may create it, unless it is one of the names that mark a root.
 */
export function isPresent(shell: ShellState, name: Template, kind?: 'file' | 'directory'): Answer {
  const { scripts } = shell.options
  const path = scripts && shell.context.origin.fromDisk && name !== '' ? shell.locate(name) : ANYTHING
  if (hasGap(path)) return 'maybe'
  for (let end = path.length; end > 0; end = path.lastIndexOf('/', end - 1))
    if (shell.files.written(path.slice(0, end))) return 'maybe'
  const found = scripts!.kindOf(path)
  if (found === undefined) return ROOT_MARKER.test(path) ? 'no' : 'maybe'
  return found === (kind ?? found) ? 'yes' : 'maybe'
}

/** The shell or the package manager sets these itself. */
const SET_FOR_A_SCRIPT =
  /^(?:(?:BASH|ZSH|npm_|OPT|HOST|PPID|PIPE|EPOCH|FUNC|SH).*|E?UID|(?:OLD)?PWD|S?RANDOM|SECONDS|LINENO|REPLY|OSTYPE|MACHTYPE|INIT_CWD|_)$/

/** Takes a variable for unset if nothing has set it, so that a script's `if [ -n "$CI" ]` goes the way that it will. */
export function assumeUnset(shell: ShellState, name: string): void {
  if (shell.variables.isTracked(name) || SET_FOR_A_SCRIPT.test(name)) return
  if (shell.options.scripts?.inherits(name) === false) shell.variables.unset(name)
}
