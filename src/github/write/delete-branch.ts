import { z } from 'zod'
import { isProtectedBranch } from '../../inspect.ts'
import type { Message } from '../../text/message.ts'
import type { GitHubCall } from '../call.ts'
import { branchPath } from '../gh/remote.ts'
import { readBranch } from '../read/branch.ts'
import type { MergeProgress } from './merge.ts'

const kept = (why: Message): Message => ({
  en: `The remote branch was kept: ${why.en}.`,
  zh: `远程分支已保留：${why.zh}。`,
})

/**
 * Deletes a merged pull request's branch on GitHub where nothing can be lost, and says what it did.
 * gh's `--delete-branch` would also force-delete the local branch, with its unpushed commits.
 */
export async function deleteMergedBranch(head: MergeProgress, call: GitHubCall): Promise<Message> {
  const { remote, cwd, guard } = call
  const name = head.headRefName
  if (head.isCrossRepository) return kept({ en: 'it belongs to a fork', zh: '它属于复刻仓库' })
  if (name === head.repository.defaultBranch) return kept({ en: 'it is the default branch', zh: '它是默认分支' })

  const openPulls = (side: string) =>
    remote.list(z.object({ number: z.number(), isCrossRepository: z.boolean() }), ['pr', 'list', `--${side}=${name}`])
  const [branch, onto, from] = await Promise.all([readBranch(remote, name), openPulls('base'), openPulls('head')])
  if (!branch) return { en: 'The remote branch is already gone.', zh: '远程分支已不存在。' }
  if (branch.protected || isProtectedBranch(name, { cwd, config: guard })) {
    return kept({ en: 'it is protected', zh: '它受保护' })
  }
  if (branch.commit.sha !== head.headRefOid) {
    return kept({ en: 'it has commits that were not merged', zh: '它含有未合并的提交' })
  }
  const user = onto[0] ?? from.find((pull) => !pull.isCrossRepository)
  if (user) {
    return kept({ en: `open pull request #${user.number} uses it`, zh: `打开的拉取请求 #${user.number} 仍在使用它` })
  }

  await remote.act('DELETE', `git/refs/heads/${branchPath(name)}`)
  return { en: 'The remote branch was deleted; local branches are untouched.', zh: '远程分支已删除，本地分支未改动。' }
}
