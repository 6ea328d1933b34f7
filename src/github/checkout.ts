import { runGit } from '../repo/git.ts'
import type { Message } from '../text/message.ts'
import { GitHubError } from './error.ts'

/** What git prints, or undefined when its answer is no. */
async function readGit(cwd: string, ...args: string[]): Promise<string | undefined> {
  const { status, stdout } = await runGit(args, { cwd }).catch((error: Error) => {
    throw new GitHubError('NO_REPOSITORY', { en: error.message, zh: `无法运行 git：${error.message}` })
  })
  return status === 0 ? stdout.toString().trim() : undefined
}

/** The checkout's remotes, each with the `owner/repository` in which its URL ends. */
export async function remotesOf(cwd: string) {
  const urls = (await readGit(cwd, 'config', '--get-regexp', String.raw`^remote\..*\.url$`)) ?? ''
  const found = [...urls.matchAll(/^remote\.(\S+)\.url (.*[:/]([\w.-]+)\/([\w.-]+?)(?:\.git)?\/?)$/gm)]
  return found.map(([, name, url, owner, repository]) => ({ name, url, owner: owner!, repository: repository! }))
}

/** A branch on GitHub, in the repository itself or in a fork. */
export interface Head {
  readonly owner: string
  readonly repository: string
  readonly branch: string
}

/**
 * The branch that is checked out, with the `copies` to which it may have been pushed, the likeliest first.
 * Undefined for a detached head or a branch with no commit.
 */
export async function currentBranch(cwd: string) {
  const ref = await readGit(cwd, 'symbolic-ref', '--quiet', 'HEAD')
  const format = '--format=%(objectname) %(push:remotename) %(upstream:remoteref)'
  const facts = ref && (await readGit(cwd, 'for-each-ref', format, ref))
  if (!facts) return undefined

  const [commit, pushRemote, upstream] = facts.split(' ') as [string, string?, string?]
  const names = [...new Set([ref, upstream ?? ref])].map((name) => name.replace(/^refs\/heads\//, ''))
  const remotes = (await remotesOf(cwd)).sort((a, b) => Number(b.name === pushRemote) - Number(a.name === pushRemote))
  const copies = names.flatMap((branch) =>
    remotes.map(({ owner, repository }): Head => ({ owner, repository, branch })),
  )
  return { name: names[0]!, commit, copies }
}

/** A note on the commits that the local copy of a pull request's branch has on top of its head, if it has any. */
export async function unpushedNote(cwd: string, branch: string, head: string): Promise<Message | undefined> {
  const range = `${head}..refs/heads/${branch}`
  const count = Number(await readGit(cwd, 'rev-list', '--count', '--ancestry-path', '--end-of-options', range, '--'))
  if (!count) return undefined
  return {
    en: `Local commits that are not pushed, and so not in the pull request: ${count}.`,
    zh: `有 ${count} 个本地提交尚未推送，不在拉取请求中。`,
  }
}
