import { globMatcher } from '../../../analysis/glob.ts'
import {
  type Argument,
  type Invocation,
  lastOption,
  normalizePath,
  parseOptions,
  templateOf,
  type Value,
  valueOf,
} from '../../../analysis/index.ts'
import { baseName } from '../../../analysis/path.ts'
import { type Call, textOf } from '../../call.ts'
import type { GitContext } from '../../git-context.ts'
import { parentsOf } from '../../paths.ts'
import { copiesOnlyContent } from '../copies.ts'
import { readFind } from './find.ts'
import { isPrecious } from './irreplaceable.ts'

/** A removal, whichever program or shell makes it. */
export interface Removal {
  /** As it is written, so perhaps a glob. It is relative to the directory of the call. */
  readonly target: Value | Argument
  /** Whether it takes the file at this path below the target, which is empty for the target itself. Absent for all. */
  readonly takes?: ((relative: string, target: string) => boolean) | undefined
  /** It leaves folders alone, as `rm` does without `-r`. */
  readonly filesOnly?: boolean
  /** The word to point at. */
  readonly argument?: Argument | undefined
}

export const removing = ['rm', 'find', 'rsync', 'rimraf', 'cp'] as const

/** Any program may be redirected into a file, so only a command that mentions such a file is looked at. */
export const PRECIOUS_MENTION = /(?<!process|meta|\bos)\.env\b|\.dev\.vars\b|\.(?:db|sqlite3?|duckdb|pem|key)(?![\w.(])/

export const RECURSIVE_COPY = /^(?:-[a-zA-Z]*[rRa]|--(?:recursive|archive))/

const RM_OPTIONS = {
  recursive: { short: 'rR' },
  interactive: { short: 'i', shortOnly: true },
  force: { short: 'f' },
} as const

/** Whether a command with these literal arguments may remove a folder, or a file that nothing can bring back. */
export function mayRemove(name: string, args: readonly string[]): boolean {
  if (name === 'rm') return args.some((arg) => /^-(\w*[rR]|-r)/.test(arg) || isPrecious(arg))
  // A folder that is copied onto another may replace such a file without naming it.
  if (name === 'cp') return args.some((arg) => RECURSIVE_COPY.test(arg))
  return name !== 'find' || args.includes('-delete') || args.some((arg) => /(^|\/)rm$/.test(arg))
}

export function removalsOf(call: Call, git: GitContext): readonly Removal[] {
  if (call.name === 'find') return readFind(call.args)
  if (call.name === 'rsync') return byRsync(call, git)
  if (call.name === 'rimraf') return call.operands.map((argument) => ({ target: asGlob(argument), argument }))
  if (call.name !== 'rm') return []
  const parsed = parseOptions(call.args, RM_OPTIONS, { abbreviations: true })
  const isRecursive = lastOption(parsed, 'recursive') !== undefined
  return parsed.operands.flatMap((argument) => byRm(argument, isRecursive, call, git))
}

/** `!(src|*.md)`, perhaps after a folder. */
const ALL_BUT = /^([\w./-]*\/)?!\(([\w.*?|-]+)\)$/

function byRm(argument: Argument, isRecursive: boolean, call: Call, git: GitContext): readonly Removal[] {
  const named = { target: argument, argument, filesOnly: !isRecursive }
  const lister = argument.direct && argument.kind === 'known' ? undefined : git.listings.feeding(call).at(-1)
  if (argument.glob) return [named]
  if (argument.kind === 'known') {
    const isListed = git.listings.isAnswering && lister !== undefined && (isRecursive || lister.program === 'find')
    return [isListed ? { ...named, takes: () => true } : named]
  }
  const [, folder = '', spared] = ALL_BUT.exec(git.spellingOf(argument)) ?? []
  if (spared) {
    const spares = spared.split('|').map((pattern) => globMatcher(pattern))
    const takes = (_: string, target: string) => !spares.some((matches) => matches(baseName(target)))
    return [{ ...named, target: { ...argument, glob: valueOf(`${folder}[!.]*`) }, takes }]
  }

  const reach = isRecursive ? 'trees' : 'files'
  const byFind = ({ args }: Invocation) => readFind(args, reach).map((removal) => ({ ...removal, argument }))
  const { parent } = call.invocation
  // What `find -exec rm` takes is judged with the `find`.
  if (parent?.program === 'find') return []
  if (parent?.parent?.program === 'find')
    return argument.suffix === '' && parent.program !== 'sudo' ? byFind(parent.parent) : []
  const isWhole = argument.prefix === '' && argument.suffix.trim() === ''
  if (lister?.program === 'find' && isWhole) {
    if (isFiltered(lister, call, git)) git.listings.want()
    return byFind(lister)
  }
  // A list may name a file that nothing can bring back.
  if (isRecursive || lister) git.listings.want()
  if (!isRecursive) return []
  return lister?.program === 'ls' && isWhole ? listedByLs(lister.args, argument) : [named]
}

/** Whether some of a list may be left out on its way to the call. */
function isFiltered(lister: Invocation, { invocation }: Call, { history }: GitContext): boolean {
  const recent = history.recentBefore(invocation)
  const passesAll = ({ program }: Invocation) => /^(echo|read|rm|sort|sudo|xargs)$/.test(program ?? '')
  return !lister.name.direct || !recent.slice(recent.indexOf(lister) + 1).every(passesAll)
}

/** The program expands a quoted glob by itself. */
const asGlob = (argument: Argument): Argument =>
  argument.kind === 'known' && /[*?]/.test(argument.text) ? { ...argument, glob: valueOf(argument.text) } : argument

function listedByLs(args: readonly Argument[], argument: Argument): Removal[] {
  const { operands } = parseOptions(args, {})
  const targets = operands.length > 0 ? operands : [{ ...argument, glob: valueOf('*') }]
  return targets.map((target) => ({ target, argument }))
}

const RSYNC_OPTIONS = {
  exclude: { value: 'required' },
  include: { value: 'required' },
  filter: { short: 'f', value: 'required' },
  rsh: { short: 'e', value: 'required' },
  'dry-run': { short: 'n' },
} as const

/** With `--delete`, whatever the source lacks goes from the destination. */
function byRsync(call: Call, { workspace }: GitContext): Removal[] {
  const parsed = parseOptions(call.args, RSYNC_OPTIONS)
  const [source, destination] = parsed.operands.slice(-2)
  const deletes = call.args.some((arg) => templateOf(arg).startsWith('--del'))
  if (!deletes || lastOption(parsed, 'dry-run') || !source || !destination) return []
  const [from, to] = [templateOf(source), textOf(destination)]
  if (to === undefined || /^[^/]{2,}:/.test(to)) return []
  const target = copiesOnlyContent('rsync', source) ? destination : valueOf(`${to}/${baseName(from)}`)
  const patterns = parsed.options.flatMap(({ name, value }) => (name === 'exclude' && value ? templateOf(value) : []))
  const isExcluded = patterns.map((pattern) => globMatcher(`**/${pattern.replace(/^\/|\/$/g, '')}`, 'path'))
  const spares = (path: string) => isExcluded.some((matches) => matches(path.replace(/\/$/, '')))
  const origin = normalizePath(from, templateOf(call.globals.directory))
  const takes = (relative: string) =>
    ![...parentsOf(relative), relative].some(spares) && !workspace?.kindOf(`${origin}/${relative}`)
  return [{ target, takes, argument: destination }]
}
