import type { Call } from '../git/call.ts'
import type { GitContext } from '../git/git-context.ts'
import type { Loss } from '../git/work/loss.ts'
import type { Commit } from '../git/workspace.ts'
import { assertNever } from '../text/assert-never.ts'
import type { Message } from '../text/message.ts'
import type { Violation } from './rule.ts'
import { enumerate, shorten } from './wording.ts'

/** Each costs a look at the disk. A further file is told by its path alone. */
const MAX_STAMPED = 200

/** A loss as the rules `discard` and `delete` report it. */
export function violationOf(loss: Loss, call: Call, git: GitContext): Violation {
  const root = git.repositoryOf(call)?.root
  const shown = (path: string) =>
    root !== undefined && path.startsWith(`${root}/`) ? path.slice(root.length + 1) : path
  const stamped = (path: string, index: number) =>
    index < MAX_STAMPED ? `${path} ${git.workspace?.stampOf(loss.kind === 'deleted' ? path : `${root}/${path}`)}` : path
  const things =
    'paths' in loss ? loss.paths.map(stamped) : 'commits' in loss ? loss.commits : 'stashes' in loss ? loss.stashes : []
  const stakes = things.map((thing) => (typeof thing === 'string' ? thing : thing.id))
  return {
    message: describe(loss, shown),
    ...(stakes.length > 0 && { stakes }),
    ...(loss.keep && { correction: { first: [loss.keep] } }),
  }
}

const listCommits = (commits: readonly Commit[]): Message =>
  enumerate(commits.map(({ id, subject }) => `${id.slice(0, 7)} ${subject}`))

function describe(loss: Loss, shown: (path: string) => string): Message {
  const { en, zh } =
    'paths' in loss
      ? enumerate(loss.paths.map(shown))
      : 'commits' in loss
        ? listCommits(loss.commits)
        : enumerate('stashes' in loss ? loss.stashes.map(({ name }) => name) : [])
  switch (loss.kind) {
    case 'changes':
      return {
        en: `This discards uncommitted changes to ${en}. Keep them first, in a stash or a commit.`,
        zh: `此命令会丢弃这些文件中未提交的改动：${zh}。请先用 stash 或提交保存。`,
      }
    case 'untracked':
      return {
        en: `This destroys files that git does not track: ${en}. Keep them first with git stash --include-untracked.`,
        zh: `此命令会销毁未被 git 跟踪的文件：${zh}。请先用 git stash --include-untracked 保存。`,
      }
    case 'ignored':
      return {
        en: `This destroys ignored files, which nothing can bring back: ${en}. Keep a copy first.`,
        zh: `此命令会销毁被忽略的文件，且无法恢复：${zh}。请先备份。`,
      }
    case 'elsewhere':
      return {
        en: `This discards the changes to ${en}. Keep them first, in a stash or on a branch.`,
        zh: `此命令会丢弃这些文件的改动：${zh}。请先保存到 stash 或分支中。`,
      }
    case 'deleted':
      return {
        en: `This deletes work that exists nowhere else: ${en}. Commit or move what is worth keeping first.`,
        zh: `此命令会删除别处没有副本的工作成果：${zh}。请先提交或移走需要保留的内容。`,
      }
    case 'stashes':
      return {
        en: `This drops changes that exist only in ${en}. Apply them, or keep them with git stash branch NAME.`,
        zh: `此命令会丢弃仅存在于 ${zh} 中的改动。请先应用这些改动，或用 git stash branch <名称> 保存。`,
      }
    case 'commits':
      return {
        en: `This drops commits that exist only on ${loss.branch}: ${en}. Keep them on another branch first.`,
        zh: `此命令会丢弃仅存在于 ${loss.branch} 上的提交：${zh}。请先保存到另一个分支。`,
      }
    case 'history':
      return {
        en: `This deletes the repository ${shorten(shown(loss.path))}, with commits that no remote has: ${en}. Push them first.`,
        zh: `此命令会删除仓库 ${shorten(shown(loss.path))}，其中有尚未推送的提交：${zh}。请先推送。`,
      }
    case 'unseen':
      return loss.commits.length > 0
        ? {
            en: `The lease does not protect these commits on ${loss.branch}, which were fetched but were never on your branch: ${en}. Rebase on them first.`,
            zh: `lease 无法保护 ${loss.branch} 上的这些提交，它们已被获取，但从未进入你的分支：${zh}。请先在其上变基。`,
          }
        : {
            en: `After a fetch, the lease no longer protects what others have pushed to ${loss.branch}. Add --force-if-includes.`,
            zh: `获取之后，lease 不再保护他人推送到 ${loss.branch} 的提交。请加上 --force-if-includes。`,
          }
    case 'default-branch':
      return {
        en: `This deletes ${loss.branch}, the remote's default branch.`,
        zh: `此命令会删除远程的默认分支 ${loss.branch}。`,
      }
    case 'vital':
      return loss.ifEmpty
        ? {
            en: `If a variable in the path is empty, this deletes everything in ${loss.path}. Write the path out.`,
            zh: `若路径中的变量为空，此命令会删除 ${loss.path} 中的所有内容。请直接写出路径。`,
          }
        : {
            en: `This deletes everything in ${shorten(loss.path)}, which holds the project, the user's own files or the system. Name only what should go.`,
            zh: `此命令会删除 ${shorten(loss.path)} 中的所有内容，其中包含项目、用户自己的文件或系统文件。请只写出需要删除的内容。`,
          }
    default:
      return assertNever(loss)
  }
}
