// Finds the package.json files that a package manager would use, and runs their scripts.
import { attempt } from '../../text/failure.ts'
import { locator } from '../../text/position.ts'
import { globMatcher } from '../glob.ts'
import { normalizePath } from '../path.ts'
import type { ProgramRun } from '../programs/model.ts'
import type { Origin } from '../resolution.ts'
import { launch } from '../run/launch.ts'
import type { ShellState } from '../state/shell-state.ts'
import { hasGap, type Template } from '../template.ts'
import { type Argument, argumentOf, templateOf, valueOf } from '../value.ts'
import { settleTestedVariables } from './bourne.ts'
import { followChild } from './on-disk.ts'

const MAX_FOLDERS = 512
/** The items of the list `packages` in pnpm-workspace.yaml. */
const PNPM_LIST = /^packages:.*((?:\r?\n(?:[ \t#-].*)?)*)/m

interface Manifest {
  readonly name?: unknown
  readonly scripts?: Readonly<Record<string, unknown>>
  readonly workspaces?: { readonly packages?: unknown }
  readonly packageManager?: unknown
}

export interface Package {
  readonly folder: string
  readonly text: string
  readonly manifest: Manifest
}

function read(shell: ShellState, folder: string, name: string): string | undefined {
  const path = normalizePath(name, folder)
  const written = shell.files.written(path)
  const text = written && templateOf(shell.unknowns.reveal(shell.paths.pick(written)))
  return text !== undefined && !hasGap(text) ? text : shell.options.scripts?.read(path, folder)
}

function packageIn(shell: ShellState, folder: string): Package | undefined {
  const text = read(shell, folder, 'package.json')
  if (text === undefined) return undefined
  shell.budget.spendOnText(text.length)
  // One that does not parse has no scripts, since the package manager will refuse it too.
  return { folder, text, manifest: { ...attempt(() => JSON.parse(text) as Manifest) } }
}

function findAbove<T>(start: Template, find: (folder: string) => T | undefined): T | undefined {
  if (hasGap(start)) return undefined
  for (let folder = start, depth = 0; depth < 64; depth++) {
    const found = find(folder)
    const parent = normalizePath('..', folder)
    if (found !== undefined || parent === folder) return found
    folder = parent
  }
  return undefined
}

export const nearestPackage = (shell: ShellState, start: Template): Package | undefined =>
  findAbove(start, (folder) => packageIn(shell, folder))

/** The nearest package that has workspaces, with the patterns of their folders. */
export function workspaceRoot(shell: ShellState, start: Template): { root: Package; patterns: string[] } | undefined {
  return findAbove(start, (folder) => {
    const root = packageIn(shell, folder)
    if (!root) return undefined
    const pnpmList = PNPM_LIST.exec(read(shell, folder, 'pnpm-workspace.yaml') ?? '')?.[1]
    const { workspaces } = root.manifest
    const listed = pnpmList?.match(/(?<=^[ \t]*- +['"]?)[^\s'"#]+/gm) ?? workspaces?.packages ?? workspaces
    return Array.isArray(listed) ? { root, patterns: listed.map(String) } : undefined
  })
}

/** The workspaces that any of the `filters` picks by name or by folder, or all if there is none. */
export function workspacesOf(shell: ShellState, start: Template, filters: readonly string[]): Package[] {
  const { root, patterns = [] } = workspaceRoot(shell, start) ?? {}
  const members = [...new Set(patterns.flatMap((pattern) => foldersFitting(shell, root!.folder, pattern)))]
    .slice(0, MAX_FOLDERS)
    .flatMap((folder) => packageIn(shell, folder) ?? [])
  const picks = ({ folder, manifest }: Package, filter: string) => {
    // pnpm's marks for the packages that depend on one, or that it depends on, are left out.
    const pattern = filter.replace(/^\.{3}\^?|\^?\.{3}$|[{}]/g, '')
    const names = [String(manifest.name), String(manifest.name).replace(/^@.*\//, '')]
    const path = normalizePath(pattern, start)
    return (
      names.some(globMatcher(pattern, 'text')) || [folder, normalizePath('..', folder)].some(globMatcher(path, 'path'))
    )
  }
  const [wanted, unwanted] = [filters.filter((each) => each[0] !== '!'), filters.filter((each) => each[0] === '!')]
  return members.filter(
    (member) =>
      (wanted.length === 0 || wanted.some((filter) => picks(member, filter))) &&
      !unwanted.some((filter) => picks(member, filter.slice(1))),
  )
}

/** `**` is followed two levels down. */
function foldersFitting(shell: ShellState, root: string, pattern: string): string[] {
  const below = (folder: string, fits: (name: string) => boolean) =>
    shell.options
      .scripts!.namesIn(folder)
      .filter((name) => fits(name) && !/^\.|^node_modules$/.test(name))
      .map((name) => `${folder}/${name}`)
  let folders = pattern.startsWith('!') ? [] : [root]
  for (const segment of pattern.split('/')) {
    if (!segment.includes('*')) folders = folders.map((folder) => normalizePath(segment, folder))
    else folders = folders.flatMap((folder) => below(folder, globMatcher(segment, 'text'))).slice(0, MAX_FOLDERS)
    if (segment === '**') folders.push(...folders.flatMap((folder) => below(folder, () => true)).slice(0, MAX_FOLDERS))
  }
  return folders
}

function scriptOf({ manifest: { scripts } }: Package, name: string): string | undefined {
  return typeof scripts?.[name] === 'string' ? scripts[name] : undefined
}

/** Where the name of a script stands. */
function placeOf({ folder, text }: Package, name: string): Origin {
  const key = JSON.stringify(name)
  const start = Math.max(0, text.indexOf(`${key}:`, text.search(/"scripts"\s*:\s*\{/)))
  const file = normalizePath('package.json', folder)
  return { file, start, end: start + key.length, line: locator(text)(start).line }
}

/** Runs one script of a package, if it has one of that name. */
export function runOne(run: ProgramRun, owner: Package, name: string, args: readonly Argument[] = []): void {
  const { shell, call } = run
  const text = scriptOf(owner, name)
  if (text === undefined) return
  followChild(shell, `${owner.folder} ${name}`, text.length, () => {
    shell.place = placeOf(owner, name)
    settleTestedVariables(shell, text)
    const script = { ...argumentOf(args.length > 0 ? `${text} "$@"` : text, call), fromDisk: true }
    launch(run, { script, args, cwd: valueOf(owner.folder) })
    // What comes next runs only if this has worked.
    shell.assumeOutcome(true)
  })
}

/** Runs a script between its pre and post scripts. */
export function runWithHooks(run: ProgramRun, owner: Package, name: string, args: readonly Argument[]): void {
  if (scriptOf(owner, name) === undefined) return
  runOne(run, owner, `pre${name}`)
  runOne(run, owner, name, args)
  runOne(run, owner, `post${name}`)
}
