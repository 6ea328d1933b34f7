import { realpathSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { Failure, verbatim } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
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
  readonly branch: string
  /** `head` is a commit that was asked for, whatever the work tree has checked out. */
  readonly pinned?: boolean
}

export async function locateCheckout(directory: string): Promise<Checkout> {
  const facts = ['--show-toplevel', '--git-common-dir', '--absolute-git-dir', '--show-object-format']
  const [described, branch] = await Promise.all([
    runGit(['rev-parse', ...facts, '--quiet', '--verify', 'HEAD'], { cwd: directory }),
    runGit(['symbolic-ref', '--quiet', '--short', 'HEAD'], { cwd: directory }),
  ])
  const [root, common, own, objectFormat, head] = described.stdout.toString().split('\n')
  if (!root || !common || !own || !objectFormat) {
    throw new Failure({
      en: `${directory} is not in a git work tree: ${described.stderr.trim()}`,
      zh: `${directory} 不在 git 工作区中：${described.stderr.trim()}`,
    })
  }
  return {
    root: realpathSync(root),
    commonDirectory: realpathSync(resolve(realpathSync(directory), common)),
    objectFormat,
    head: head || null,
    branch: branch.status === 0 ? branch.stdout.toString().trim() : `detached in ${basename(own)}`,
  }
}

/** The repository as if `head` were checked out on a branch called `branch`, with no edits. */
export const pinnedAt = (checkout: Checkout, head: string, branch: string): Checkout => ({
  ...checkout,
  head,
  branch,
  pinned: true,
})

/** The checkout as it is now. Only its head is read again. */
export async function refreshed(checkout: Checkout): Promise<Checkout> {
  if (checkout.pinned) return checkout
  const { stdout } = await runGit(['rev-parse', '--quiet', '--verify', 'HEAD'], { cwd: checkout.root })
  return { ...checkout, head: stdout.toString().trim() || null }
}

const PARTIAL_CLONE: Message = {
  en: '\nThis is a partial clone, and a review fetches nothing. Run `git diff BASE...HEAD > /dev/null` once, with your base, so that git fetches the files.',
  zh: '\n这是部分克隆，而审查不会联网获取文件。请先运行一次 `git diff BASE...HEAD > /dev/null`（BASE 换成你的 base），让 git 取回这些文件。',
}

/** The output of a git command that must succeed. */
export async function readGit({ root }: Checkout, args: readonly string[], input = ''): Promise<Buffer> {
  const { status, stdout, stderr } = await runGit(args, { cwd: root, input })
  if (status === 0) return stdout
  const advice = /promisor|lazy fetch/.test(stderr) ? PARTIAL_CLONE : verbatim('')
  throw new Failure({
    en: `git ${args[0]} failed in ${root}: ${stderr.trim()}${advice.en}`,
    zh: `git ${args[0]} 在 ${root} 中失败：${stderr.trim()}${advice.zh}`,
  })
}

/** The full id of the commit that `ref` names. */
export async function resolveCommit({ root }: Checkout, ref: string): Promise<string> {
  const args = ['rev-parse', '--quiet', '--verify', '--end-of-options', `${ref}^{commit}`]
  const { status, stdout } = await runGit(args, { cwd: root })
  if (status !== 0) {
    throw new Failure({
      en: `"${ref}" names no commit in ${root}. Check the name, or fetch it first.`,
      zh: `“${ref}”不是 ${root} 中的提交。请核对名称，或先 fetch。`,
    })
  }
  return stdout.toString().trim()
}

export async function mergeBase(checkout: Checkout, ref: string): Promise<string> {
  if (ref.startsWith('-')) {
    throw new Failure({
      en: `The base "${ref}" starts with "-", so it is no branch, tag or commit.`,
      zh: `base“${ref}”以“-”开头，不是分支、标签或提交。`,
    })
  }
  if (checkout.head === null) {
    throw new Failure({
      en: `There is no commit yet to compare with "${ref}". Leave out the base.`,
      zh: `还没有可与“${ref}”比较的提交。请去掉 base。`,
    })
  }
  const args = ['merge-base', await resolveCommit(checkout, ref), checkout.head]
  const { status, stdout } = await runGit(args, { cwd: checkout.root })
  if (status !== 0) {
    throw new Failure({
      en: `"${ref}" and HEAD have no commit in common. In a shallow clone, fetch more history.`,
      zh: `“${ref}”与 HEAD 没有共同的提交。若是浅克隆，请获取更多历史。`,
    })
  }
  return stdout.toString().trim()
}
