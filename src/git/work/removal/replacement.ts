// To write over an ignored `.env` or database is to delete it, and no snapshot holds it.
import { type Invocation, resolvePath, templateOf, valueOf } from '../../../analysis/index.ts'
import type { Call } from '../../call.ts'
import type { GitContext } from '../../git-context.ts'
import type { Workspace } from '../../workspace.ts'
import { transfersBy } from '../copies.ts'
import { isOutputFolder } from '../disposable.ts'
import { entriesOf } from '../folders.ts'
import { isPrecious } from './irreplaceable.ts'
import { RECURSIVE_COPY, type Removal } from './removal.ts'

/** A file that is written anew. */
interface Write {
  readonly to: string
  /** The file whose content it gets. */
  readonly from?: string
}

/** These learn nothing from a file that the script could use to keep its content. */
const INCURIOUS = /^(?:ls|stat|wc|chmod|echo|git)$/

const CAREFUL_COPY = /^(?:-[a-zA-Z]*[nib]|--(?:no-clobber|interactive|backup|update=none))/

/** The programs that copy, each with the options that make it spare a file that is there, or keep a backup. */
const COPIERS = new Map([
  ['cp', CAREFUL_COPY],
  ['mv', CAREFUL_COPY],
  ['install', CAREFUL_COPY],
  ['rsync', /^(?:-[a-zA-Z]*[nbfF]|--(?:dry-run|list-only|backup|ignore-existing|exclude|filter|files-from))/],
])

/** How a program is told where to write. Its arguments are matched with a NUL before each. */
const OUTPUT_OPTIONS = new Map([
  ['curl', /\0(?:-[a-zA-Z]*o|--output)\0([^\0]+)/g],
  ['dd', /\0of=([^\0]+)/g],
  ['openssl', /\0-(?:key)?out\0([^\0]+)/g],
  ['wget', /\0(?:-[a-zA-Z]*O\0|--output-document[\0=])([^\0]+)/g],
])

/** With these, a download goes elsewhere, or leaves what is there. */
const CAREFUL_DOWNLOAD = /^(?:-nc|-[cC]|--(?:no-clobber|continue|continue-at|output-dir))$/

/** The files with credentials or data that a call replaces unseen. */
export function replacementsBy({ invocation }: Call, git: GitContext): Removal[] {
  const redirected = invocation.redirects.flatMap(({ operator, path }) => (/^&?>\|?$/.test(operator) && path) || [])
  const written = [...redirected.map(templateOf), ...outputsOf(invocation)].map((to): Write => ({ to }))
  return [...written, ...copiesBy(invocation, git)]
    .filter((write) => isPrecious(write.to) && !wasRead(write.to, invocation, git) && !isKept(write, invocation, git))
    .map(({ to }) => ({ target: valueOf(to), filesOnly: true }))
}

const hasOption = ({ args }: Invocation, option: RegExp): boolean => args.some((arg) => option.test(templateOf(arg)))

function outputsOf(invocation: Invocation): string[] {
  const { program = '', args, cwd } = invocation
  const located = (words: readonly string[]) => words.map((word) => templateOf(resolvePath(valueOf(word), cwd)))
  const words = args.map(templateOf)
  const option = OUTPUT_OPTIONS.get(program)
  if (option && hasOption(invocation, CAREFUL_DOWNLOAD)) return []
  if (option) return located(Array.from(['', ...words].join('\0').matchAll(option), ([, path]) => path!))
  if (program === 'ln') return hasOption(invocation, /^-[a-z]*f|^--force$/) ? located(words.slice(-1)) : []
  const replaces = /^(?:shred|tee|truncate|unlink)$/.test(program) && !hasOption(invocation, /^(?:-a|--append)$/)
  return replaces ? located(words) : []
}

function copiesBy(invocation: Invocation, git: GitContext): Write[] {
  const sparing = COPIERS.get(invocation.program ?? '')
  if (!sparing || hasOption(invocation, sparing)) return []
  const mergesFolders = hasOption(invocation, RECURSIVE_COPY)
  return transfersBy(invocation, invocation, git).flatMap(({ from, to }) => {
    const inside = mergesFolders ? inBoth(`${from}/`, `${to}/`, git.workspace!) : []
    // An earlier command that names the newcomer has probably taken it out of the way.
    return [{ from, to }, ...inside.filter((write) => isPrecious(write.to) && !wasRead(write.from, invocation, git))]
  })
}

/** The files that two folders have under the same name. */
function inBoth(from: string, to: string, workspace: Workspace): Required<Write>[] {
  const present = new Set(entriesOf(to, workspace))
  const shared = present.size > 0 ? entriesOf(from, workspace).filter((name) => present.has(name)) : []
  return shared.flatMap((name) => {
    if (!name.endsWith('/')) return { from: from + name, to: to + name }
    return name === '.git/' || isOutputFolder(name.slice(0, -1)) ? [] : inBoth(from + name, to + name, workspace)
  })
}

/** A script that tests for the file, or filters it into a new version, has thought of what is in it. */
function wasRead(path: string, invocation: Invocation, { history }: GitContext): boolean {
  const names = ({ args, cwd }: Invocation) => args.some((arg) => templateOf(resolvePath(arg, cwd)) === path)
  const learns = (earlier: Invocation) =>
    !INCURIOUS.test(earlier.program ?? '') || invocation.succeeded(earlier) === 'no'
  return history.recentBefore(invocation).some((earlier) => names(earlier) && learns(earlier))
}

/** The new text has every line of the old, as when an agent writes the file again with one more setting. */
function isKept({ from, to }: Write, invocation: Invocation, { workspace }: GitContext): boolean {
  const old = workspace?.readFile(to)
  // Two binary files may differ only in bytes that decode alike.
  if (old === undefined || old.includes('\uFFFD')) return false
  const given = [...invocation.args, ...invocation.stdin()].map(templateOf).join('\n')
  const copies = from === undefined ? [] : invocation.readFile(valueOf(from))
  const copied = new Set(copies.length === 1 ? linesOf(templateOf(copies[0]!)) : [])
  return linesOf(old).every((line) => line.startsWith('#') || copied.has(line) || given.includes(line))
}

const linesOf = (text: string): string[] => text.split('\n').map((line) => line.trim())
