import { Failure, verbatim } from '../../text/failure.ts'
import { recordsOf, runGit } from '../git.ts'
import { readGit, type Checkout } from './checkout.ts'
import type { Snapshot } from './types.ts'

const TIMEOUT_MS = 30_000

export interface Match {
  readonly path: string
  readonly line: number
  readonly text: string
}

/** The lines that match once the change is made. A `pattern` is a Perl regular expression. */
export async function searchAfter(
  checkout: Checkout,
  { scope, head }: Snapshot,
  query: { readonly text: string } | { readonly pattern: string },
): Promise<Match[]> {
  const where = { worktree: '--untracked', staged: '--cached', commit: head! }[scope]
  const what = 'text' in query ? ['--fixed-strings', '-e', query.text] : ['--perl-regexp', '-e', query.pattern]
  const args = ['grep', '--line-number', '--no-column', '--null', '--no-color', '-I', ...what, where]
  const { status, stdout, stderr } = await runGit(args, { cwd: checkout.root, timeoutMs: TIMEOUT_MS })
  if (status > 1) throw new Failure(verbatim(`git grep: ${stderr.trim()}`))
  const prefix = scope === 'commit' ? where.length + 1 : 0
  return recordsOf(stdout, '\n').flatMap((record) => {
    const [name, line, text] = record.split('\0')
    return text === undefined ? [] : [{ path: name!.slice(prefix), line: Number(line), text }]
  })
}

/** The regular files of a commit: no link and no submodule. */
export async function filesOf(checkout: Checkout, commit: string | null): Promise<string[]> {
  if (commit === null) return []
  const entries = recordsOf(await readGit(checkout, ['ls-tree', '-r', '-z', commit]))
  return entries.filter((entry) => entry.startsWith('100')).map((entry) => entry.slice(entry.indexOf('\t') + 1))
}

/** The paths that differ between two commits. */
export async function pathsBetween(checkout: Checkout, from: string | null, to: string | null): Promise<string[]> {
  if (from === null || to === null || from === to) return []
  // A commit that was rewritten may have been pruned since, and then git prints nothing.
  const { stdout } = await runGit(['diff-tree', '-r', '-z', '--name-only', from, to], { cwd: checkout.root })
  return recordsOf(stdout)
}
