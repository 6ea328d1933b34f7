// What `ls` and `find` print, so that the filters after them, as in `ls | grep old | xargs rm -r`, can be followed.
import { normalizePath, templateOf } from '../../analysis/index.ts'
import { type Call, textOf } from '../call.ts'
import type { Workspace } from '../workspace.ts'
import { isToolFolder } from './disposable.ts'
import { expandGlobs } from './globs.ts'
import { exactFind } from './removal/find.ts'

/** A longer list would use up the fuel of the analysis. */
const MAX_ENTRIES = 5000

/** The output for folders in a work tree, if the names alone decide it. */
export function pathsPrintedBy(call: Call, directory: string, workspace: Workspace): string | undefined {
  return call.name === 'ls' ? byLs(call, directory, workspace) : byFind(call, directory, workspace)
}

const isInWorkTree = (directory: string, workspace: Workspace): boolean =>
  workspace.repositoryAt({ directory }) !== undefined

const ended = (lines: readonly string[], end = '\n'): string => lines.map((line) => line + end).join('')

function byLs(ls: Call, directory: string, workspace: Workspace): string | undefined {
  const isPlain = ls.parsed.unrecognized.every((option) => /^-[1Ad]+$/.test(templateOf(option)))
  const operands = expandGlobs(ls.operands, ls.globals.directory, workspace).map(textOf)
  if (!isPlain || operands.includes(undefined)) return undefined
  const paths = (operands.length > 0 ? operands : ['.']) as string[]
  const located = (path: string) => normalizePath(path, directory)
  if (!paths.every((path) => isInWorkTree(located(path), workspace))) return undefined
  if (ls.has('d') || !paths.some((path) => workspace.exists(`${located(path)}/`))) return ended(paths.sort())
  if (paths.length > 1) return undefined
  return ended(
    workspace
      .namesIn(located(paths[0]!))
      .filter((name) => ls.has('A') || !name.startsWith('.'))
      .sort(),
  )
}

/** Neither a tool's folder nor `.git` is entered: what matters about them shows in their own line. */
function byFind(call: Call, directory: string, workspace: Workspace): string | undefined {
  const find = exactFind(call.args)
  const starts = find && expandGlobs(find.starts, call.globals.directory, workspace).map(templateOf)
  if (!find || !starts?.every((start) => isInWorkTree(normalizePath(start, directory), workspace))) return undefined
  const lines: string[] = []
  let entries = 0
  function visit(path: string, name: string, depth: number): void {
    const located = normalizePath(path, directory)
    const kind = entries++ < MAX_ENTRIES ? workspace.kindOf(located) : undefined
    if (!kind) return
    const { prints, enters } = find!.visit(path, kind === 'directory', depth)
    if (prints) lines.push(path)
    if (!enters || name === '.git' || isToolFolder(name)) return
    for (const child of workspace.namesIn(located)) visit(`${path.replace(/\/$/, '')}/${child}`, child, depth + 1)
  }
  for (const start of starts) visit(start, '', 0)
  const end = call.args.some((arg) => textOf(arg) === '-print0') ? '\0' : '\n'
  return entries > MAX_ENTRIES ? undefined : ended(lines, end)
}
