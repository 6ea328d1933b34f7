import { globMatcher } from '../../analysis/glob.ts'
import { type Argument, normalizePath, type Value, valueOf } from '../../analysis/index.ts'
import { textOf } from '../call.ts'
import type { Workspace } from '../workspace.ts'
import { entriesOf } from './folders.ts'

const WILDCARD = /(?<!\\)[*?[]/

/** The words as a program gets them: each glob gives the files that it matches now, or itself when it matches none. */
export function expandGlobs(
  words: readonly (Value | Argument)[],
  cwd: Value,
  workspace: Workspace | undefined,
): Value[] {
  return words.flatMap((word) => {
    const [pattern, directory] = ['glob' in word ? textOf(word.glob) : undefined, textOf(cwd)]
    if (pattern === undefined || !workspace || (directory === undefined && !pattern.startsWith('/'))) return word
    const paths = matchesOf(pattern, directory ?? '/', workspace)
    return (paths.length > 0 ? paths : [unescape(pattern)]).map(valueOf)
  })
}

const unescape = (pattern: string): string => pattern.replace(/\\(.)/gs, '$1')

function matchesOf(pattern: string, directory: string, workspace: Workspace): string[] {
  const segments = pattern.split('/')
  const located = (path: string) => normalizePath(path || '.', directory)
  // `**/` spans folders in zsh, in PowerShell and in Bash with globstar. A tool's folder holds nothing to find.
  const foldersFrom = (parent: string): string[] => [
    parent,
    ...entriesOf(`${located(parent)}/`, workspace).flatMap((name) =>
      /^[^.].*\/$/.test(name) ? foldersFrom(parent + name) : [],
    ),
  ]
  const paths = segments.reduce(
    (parents, segment, index) => {
      const end = index < segments.length - 1 ? '/' : ''
      if (segment === '**' && end) return parents.flatMap(foldersFrom)
      if (!WILDCARD.test(segment)) return parents.map((parent) => parent + unescape(segment) + end)
      const matches = globMatcher(segment, 'files')
      return parents.flatMap((parent) =>
        workspace.namesIn(located(parent)).flatMap((name) => (matches(name) ? parent + name + end : [])),
      )
    },
    [''],
  )
  return paths.filter((path) =>
    path.endsWith('/') ? workspace.exists(`${located(path)}/`) : workspace.kindOf(located(path)),
  )
}
