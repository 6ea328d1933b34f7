// Which two states of a repository a target compares.
import { Failure } from '../../text/failure.ts'
import { recordsOf, runGit } from '../git.ts'
import { mergeBase, readGit, type Checkout } from './checkout.ts'
import type { ChangeRange, ChangeTarget } from './types.ts'

const TRUNKS = ['main', 'master', 'trunk', 'develop']
const REMOTE_TRUNKS = ['origin', 'upstream'].flatMap((remote) =>
  ['HEAD', ...TRUNKS].map((name) => `refs/remotes/${remote}/${name}`),
)

export async function rangeOf(checkout: Checkout, target: ChangeTarget): Promise<ChangeRange> {
  const { base, staged, uncommitted, lastCommit } = target
  if (staged && (base || uncommitted)) {
    throw new Failure({
      en: `Give either ${base ? 'a base' : 'uncommitted'} or staged, not both.`,
      zh: `${base ? 'base' : 'uncommitted'} 和 staged 只能给一个。`,
    })
  }
  const includeUntracked = target.includeUntracked !== false
  if (staged) return { scope: 'staged', base: checkout.head, includeUntracked }
  if (lastCommit) return { scope: 'commit', base: await parentOfHead(checkout), includeUntracked }
  if (base)
    return { scope: uncommitted ? 'worktree' : 'commit', base: await mergeBase(checkout, base), includeUntracked }
  return { scope: 'worktree', base: uncommitted ? checkout.head : await branchPoint(checkout), includeUntracked }
}

/** Read from the commit itself, since a shallow clone passes its oldest commit off as a root. */
async function parentOfHead(checkout: Checkout): Promise<string | null> {
  const commit = await readGit(checkout, ['cat-file', 'commit', checkout.head!])
  const parent = /^tree \w+\nparent (\w+)/.exec(commit.toString())?.[1]
  return parent ? mergeBase(checkout, parent) : null
}

/** The newest commit that HEAD shares with a main branch, or HEAD itself where there is no such branch. */
async function branchPoint(checkout: Checkout): Promise<string | null> {
  const { head, root } = checkout
  const trunks = head === null ? [] : await trunksOf(checkout)
  if (trunks.length === 0) return head
  const { status, stdout } = await runGit(['merge-base', head!, ...trunks], { cwd: root })
  if (status === 0) return stdout.toString().trim()
  const name = trunks[0]!.replace(/^refs\/\w+\//, '')
  throw new Failure({
    en: `HEAD and ${name} have no commit in common. In a shallow clone, fetch more history. Otherwise name a base, or review only what is uncommitted.`,
    zh: `HEAD 与 ${name} 没有共同的提交。若是浅克隆，请获取更多历史；否则请指定 base，或只审查未提交的改动（uncommitted）。`,
  })
}

/** A local main branch may itself hold commits that nobody has reviewed, so it counts only where no remote has one. */
async function trunksOf(checkout: Checkout): Promise<string[]> {
  const rank = TRUNKS.indexOf(checkout.branch)
  const local = TRUNKS.slice(0, rank === -1 ? undefined : rank).map((name) => `refs/heads/${name}`)
  const listing = await readGit(checkout, ['for-each-ref', '--format=%(refname)', ...REMOTE_TRUNKS, ...local])
  const present = recordsOf(listing, '\n')
  const remote = REMOTE_TRUNKS.filter((ref) => present.includes(ref))
  return remote.length > 0 ? remote : local.filter((ref) => present.includes(ref))
}

export const hasCommit = async ({ root }: Checkout, id: string): Promise<boolean> =>
  (await runGit(['cat-file', '-e', id], { cwd: root })).status === 0

export async function isAncestor({ root }: Checkout, older: string | null, newer: string | null): Promise<boolean> {
  if (older === null || newer === null) return older === null
  return (await runGit(['merge-base', '--is-ancestor', older, newer], { cwd: root })).status === 0
}

/** The messages of the commits in a change, the newest first. */
export async function messagesOf(checkout: Checkout, base: string | null, limit: number): Promise<string[]> {
  const { head } = checkout
  if (head === null || head === base) return []
  const range = base === null ? head : `${base}..${head}`
  const log = await readGit(checkout, ['log', '-z', '--no-merges', '--format=%B', `--max-count=${limit}`, range, '--'])
  return recordsOf(log).map((message) => message.trim())
}
