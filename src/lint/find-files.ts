import { closeSync, existsSync, openSync, readdirSync, readSync } from 'node:fs'
import { join, sep } from 'node:path'
import { normalizePath } from '../analysis/index.ts'
import { discover } from '../repo/discover.ts'
import { recordsOf, runGitSync } from '../repo/git.ts'
import { withSlashes } from '../repo/system.ts'
import { attempt } from '../text/failure.ts'
import { mayHoldShell } from './file-kind.ts'

const HEAD_BYTES = 128

export interface SearchObserver {
  readonly onFolder: () => void
  readonly onError: (path: string, error: unknown) => void
}

/**
 * The files that may hold shell code under `root`, an absolute path, in a stable order. It passes over what git
 * ignores, symbolic links, and `node_modules` unless `root` lies within one. In `.git` it looks only at the hooks.
 */
export function findFiles(root: string, { onFolder, onError }: SearchObserver): string[] {
  const ignored = ignoredUnder(root)
  const withinPackages = root.split(sep).includes('node_modules')
  const found: string[] = []

  function visit(path: string, isFolder: boolean): void {
    try {
      if (isFolder) visitFolder(path)
      else if (!path.endsWith('.sample') && mayHoldShell(withSlashes(path), () => headOf(path))) found.push(path)
    } catch (error) {
      onError(path, error)
    }
  }

  function visitFolder(folder: string): void {
    onFolder()
    const prefix = join(folder, sep)
    for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = prefix + entry.name
      if (ignored.has(path) || (entry.name === 'node_modules' && !withinPackages)) continue
      if (entry.name !== '.git') {
        if (entry.isFile() || entry.isDirectory()) visit(path, entry.isDirectory())
      } else if (existsSync(join(path, 'hooks'))) visit(join(path, 'hooks'), true)
    }
  }

  visit(root, true)
  return found
}

function ignoredUnder(root: string): Set<string> {
  if (!discover({ directory: normalizePath(root) })) return new Set()
  const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']
  // A CI image may have no git, and then nothing is ignored.
  const paths = attempt(() => recordsOf(runGitSync(args, { cwd: root }).stdout)) ?? []
  return new Set(paths.map((path) => join(root, path.replace(/\/$/, ''))))
}

const head = Buffer.alloc(HEAD_BYTES)

function headOf(path: string): string {
  const descriptor = openSync(path, 'r')
  try {
    return head.toString('utf8', 0, readSync(descriptor, head))
  } finally {
    closeSync(descriptor)
  }
}
