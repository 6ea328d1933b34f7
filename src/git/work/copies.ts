import { type Invocation, lastOption, parseOptions, resolvePath, templateOf, type Value } from '../../analysis/index.ts'
import { baseName } from '../../analysis/path.ts'
import { textOf } from '../call.ts'
import type { GitContext } from '../git-context.ts'
import { certainBefore } from '../history.ts'
import { folderOf, isWithin } from '../paths.ts'
import { expandGlobs } from './globs.ts'

/** A file or folder that the script has moved, copied or packed. Both paths are absolute, with links resolved. */
export interface Transfer {
  readonly from: string
  readonly to: string
  readonly moves: boolean
  /** It cannot have failed. */
  readonly certain: boolean
}

const OPTIONS = {
  'target-directory': { short: 't', value: 'required' },
  'no-target-directory': { short: 'T' },
  recursive: { short: 'rRa' },
  mode: { short: 'mog', value: 'required' },
} as const

/** With these, some files may be left out. */
const SELECTIVE = /^(--(exclude|include|filter|files-from|dry-run|no-clobber|link|symbolic-link|directory)|-\w*[nxC])/

/** What the commands before this one have done to keep files, or to put them in harm's way. */
export const transfersBefore = (later: Invocation, git: GitContext): Transfer[] =>
  git.history.recentBefore(later).flatMap((earlier) => transfersBy(earlier, later, git))

/** What one command moves, copies or packs, as a later one knows it. */
export function transfersBy(earlier: Invocation, later: Invocation, git: GitContext): Transfer[] {
  const named = operandsOf(earlier)
  const { workspace } = git
  if (!named || !workspace) return []
  const located = (path: Value) => {
    const resolved = resolvePath(path, earlier.cwd)
    return resolved.kind === 'known' ? workspace.realPath(resolved.text) : resolved.template
  }
  const isThere = (path: string) => workspace.exists(`${path}/`) || isMadeBefore(path, earlier, git)
  const target = located(named.target)
  const sources = expandGlobs(named.sources, earlier.cwd, workspace).filter(({ kind }) => kind === 'known')
  const isFolder =
    named.mayBeFolder && (sources.length > 1 || templateOf(named.target).endsWith('/') || isThere(target))
  const isComplete = !earlier.args.some((arg) => SELECTIVE.test(templateOf(arg)))
  const status = isComplete && certainBefore(later).includes(earlier) ? later.succeeded(earlier) : 'no'
  const canWork = isThere(isFolder ? target : folderOf(target))
  return sources.map((source) => {
    const from = located(source)
    return {
      from,
      to: isFolder && !copiesOnlyContent(earlier.program, source) ? `${target}/${baseName(from)}` : target,
      moves: earlier.program === 'mv',
      certain: status === 'yes' || (status === 'maybe' && canWork && (named.takesFolders || !isThere(from))),
    }
  })
}

/** `cp -r a/. b` and `rsync -r a/ b` copy what is in the folder, and not the folder. */
export const copiesOnlyContent = (program: string | undefined, source: Value): boolean =>
  (program === 'rsync' ? /(^|\/)\.?$/ : /(^|\/)\.\/?$/).test(templateOf(source))

/** Whether a file has a copy, or a new home, that `survives`. */
export const isTransferred = (path: string, transfers: readonly Transfer[], survives: (path: string) => boolean) =>
  transfers.some(({ from, to, certain }) => certain && isWithin(path, from) && survives(to + path.slice(from.length)))

/** Whether an earlier `mkdir` makes the folder. */
function isMadeBefore(folder: string, later: Invocation, { workspace }: GitContext): boolean {
  const makes = ({ program, args, cwd }: Invocation) =>
    program === 'mkdir' && args.some((arg) => isWithin(workspace!.realPath(templateOf(resolvePath(arg, cwd))), folder))
  return certainBefore(later).some(makes)
}

function operandsOf({ program, args }: Invocation) {
  if (program === 'tar' || program === 'zip') {
    const isCreating = program === 'zip' || /^-?(?=\w*c)\w*f$/.test(textOf(args[0]) ?? '')
    const [target, ...sources] = args.slice(program === 'tar' ? 1 : 0).filter((arg) => !textOf(arg)?.startsWith('-'))
    const takesFolders = program === 'tar' || args.some((arg) => /^-\w*r/.test(templateOf(arg)))
    return isCreating && target && takesFolders ? { sources, target, takesFolders, mayBeFolder: false } : undefined
  }
  if (!/^(?:cp|install|mv|rsync)$/.test(program ?? '')) return undefined
  const parsed = parseOptions<string>(args, program === 'rsync' ? { recursive: OPTIONS.recursive } : OPTIONS)
  const option = (name: string) => lastOption(parsed, name)
  const sources = [...parsed.operands]
  const target = option('target-directory')?.value ?? sources.pop()
  const takesFolders = program === 'mv' || option('recursive') !== undefined
  return target && { sources, target, takesFolders, mayBeFolder: !option('no-target-directory') }
}
