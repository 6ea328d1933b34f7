import { recordsOf, runGit } from '../git.ts'
import type { Checkout } from './checkout.ts'
import type { Snapshot } from './types.ts'

/** The files that hold `text` once the change is made. */
export async function filesContaining(checkout: Checkout, { scope, head }: Snapshot, text: string): Promise<string[]> {
  const where = { worktree: '--untracked', staged: '--cached', commit: head! }[scope]
  const args = ['grep', '--files-with-matches', '--null', '--no-color', '-I', '--fixed-strings', '-e', text, where]
  const { status, stdout, stderr } = await runGit(args, { cwd: checkout.root })
  if (status > 1) throw new Error(`git grep failed in ${checkout.root}: ${stderr.trim()}`)
  const names = recordsOf(stdout)
  return scope === 'commit' ? names.map((name) => name.slice(where.length + 1)) : names
}
