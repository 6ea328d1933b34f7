import { realpathSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { runGit } from '../git.ts'

/** A work tree and what it has checked out. */
export interface Checkout {
  readonly root: string
  /** The same for all linked work trees of a repository. */
  readonly commonDirectory: string
  /** The hash function of git's object ids. */
  readonly objectFormat: string
  /** `null` before the first commit. */
  readonly head: string | null
  /** The branch, or for a detached head a name that is this work tree's own. */
  readonly line: string
}

export async function locateCheckout(directory: string): Promise<Checkout> {
  const facts = ['--show-toplevel', '--git-common-dir', '--absolute-git-dir', '--show-object-format']
  const [described, branch] = await Promise.all([
    runGit(['rev-parse', ...facts, '--quiet', '--verify', 'HEAD'], { cwd: directory }),
    runGit(['symbolic-ref', '--quiet', '--short', 'HEAD'], { cwd: directory }),
  ])
  const [root, common, own, objectFormat, head] = described.stdout.toString().split('\n')
  if (!root || !common || !own || !objectFormat) {
    throw new Error(`${directory} is not in a git work tree: ${described.stderr.trim()}`)
  }
  return {
    root: realpathSync(root),
    commonDirectory: realpathSync(resolve(realpathSync(directory), common)),
    objectFormat,
    head: head || null,
    line: branch.status === 0 ? branch.stdout.toString().trim() : `detached in ${basename(own)}`,
  }
}

/** The output of a git command that must succeed. */
export async function readGit({ root }: Checkout, args: readonly string[], input = ''): Promise<Buffer> {
  const { status, stdout, stderr } = await runGit(args, { cwd: root, input })
  if (status !== 0) throw new Error(`git ${args[0]} failed in ${root}: ${stderr.trim()}`)
  return stdout
}

/** The full id of the commit that `ref` names. */
async function resolveCommit({ root }: Checkout, ref: string): Promise<string> {
  const args = ['rev-parse', '--quiet', '--verify', '--end-of-options', `${ref}^{commit}`]
  const { status, stdout } = await runGit(args, { cwd: root })
  if (status !== 0) throw new Error(`"${ref}" names no commit in ${root}. Check the name, or fetch it first.`)
  return stdout.toString().trim()
}

export async function mergeBase(checkout: Checkout, ref: string): Promise<string> {
  if (ref.startsWith('-')) throw new Error(`The base "${ref}" starts with "-", so it is no branch, tag or commit.`)
  if (checkout.head === null) throw new Error(`There is no commit yet to compare with "${ref}". Leave out the base.`)
  const args = ['merge-base', await resolveCommit(checkout, ref), checkout.head]
  const { status, stdout } = await runGit(args, { cwd: checkout.root })
  if (status !== 0) {
    throw new Error(`"${ref}" and HEAD have no commit in common. In a shallow clone, fetch more history.`)
  }
  return stdout.toString().trim()
}
