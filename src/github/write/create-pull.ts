import { z } from 'zod'
import type { GitHubCall } from '../call.ts'
import { currentBranch, type Head } from '../checkout.ts'
import { GitHubError, ignoreNotFound, notPossible } from '../error.ts'
import { Remote } from '../gh/remote.ts'
import type { InputOf } from '../inputs.ts'
import { readBranch, requireBase } from '../read/branch.ts'
import { readPolicy } from '../read/policy.ts'
import { applyConventions } from './conventions.ts'
import { created, defineMutation } from './mutation.ts'

const openPull = z.object({
  url: z.string(),
  title: z.string(),
  body: z.string(),
  headRepositoryOwner: z.object({ login: z.string() }).nullable(),
  isCrossRepository: z.boolean(),
})

type OpenPull = z.infer<typeof openPull>

export const createPull = defineMutation<InputOf<'gh_pr_create'>>({
  async plan({ title, body, base: chosenBase, draft }, call) {
    const warnings = applyConventions({ title, body }, call)
    const base = await baseOf(chosenBase, call)
    const pushed = await pushedHead(base, call)
    const existing = await findOpenPull(pushed, base, call)
    if (existing && hasText(existing, { title, body })) return created(existing.url)!
    if (existing) throw alreadyOpen(existing.url)

    const forked = isFork(pushed, call.remote)
    const head = forked ? `${pushed.owner}:${pushed.branch}` : pushed.branch
    await requireNewCommits(base, pushed.commit, call.remote)
    const fields = { head, base, draft, title }
    // An owner may have both the repository and a fork of it, and then `head` alone names the wrong one.
    const fork = forked && { head_repo: `${pushed.owner}/${pushed.repository}` }
    return {
      action: { en: 'Open this pull request on GitHub?', zh: '在 GitHub 上创建此拉取请求？' },
      fields,
      body,
      warnings,
      // `gh pr create` may run `git status`, and so hand the token to a program that the checkout names.
      send: async () => created(await call.remote.patient.create('pulls', { ...fields, ...fork, body })),
    }
  },

  async find({ base: chosenBase, ...text }, call) {
    const base = await baseOf(chosenBase, call)
    // The branch may have gained commits since, so its tip is not compared.
    for (const copy of (await currentBranch(call.cwd))?.copies ?? []) {
      const existing = await findOpenPull(copy, base, call)
      if (existing && hasText(existing, text)) return created(existing.url)
    }
    return undefined
  },
})

async function baseOf(chosen: string | undefined, { remote }: GitHubCall): Promise<string> {
  const { defaultBranch } = await readPolicy(remote)
  const name = chosen ?? defaultBranch
  if (name) return name
  throw new GitHubError('BRANCH_NOT_PUSHED', {
    en: 'The repository on GitHub is empty. Push the base branch first.',
    zh: 'GitHub 上的仓库是空的。请先推送目标分支。',
  })
}

/** GitHub ignores the case of an account's name. */
const same = (owner: string, other: string) => owner.toLowerCase() === other.toLowerCase()

const isFork = (head: Head, { repository }: Remote) =>
  !same(head.owner, repository.owner) || !same(head.repository, repository.name)

/** A fork shares its objects with the repository, so the commit's id names it in either. */
async function requireNewCommits(base: string, commit: string, remote: Remote): Promise<void> {
  const { commit: tip } = await requireBase(remote, base)
  const comparison = await remote
    .get(z.object({ ahead_by: z.number() }), `compare/${tip.sha}...${commit}?per_page=1`)
    .catch(ignoreNotFound)
  if (comparison?.ahead_by !== 0) return
  throw notPossible({ en: `The branch has no commit that ${base} lacks.`, zh: `该分支没有 ${base} 中缺少的提交。` })
}

const hasText = (pull: OpenPull, text: { title: string; body: string }) =>
  pull.title === text.title && pull.body.trim() === text.body.trim()

/** Unless the tips are compared, GitHub would open a pull request that lacks the latest commits. */
async function pushedHead(base: string, { cwd, remote }: GitHubCall): Promise<Head & { commit: string }> {
  const local = await currentBranch(cwd)
  if (!local) {
    throw new GitHubError('BRANCH_NOT_PUSHED', {
      en: 'No branch with a commit is checked out. Switch to a branch, commit and push it.',
      zh: '当前未检出任何含有提交的分支。请切换到分支，提交并推送。',
    })
  }
  for (const head of local.copies.filter((copy) => copy.branch !== base || isFork(copy, remote))) {
    const holder = new Remote(remote.gh, { host: remote.repository.host, owner: head.owner, name: head.repository })
    if ((await readBranch(holder, head.branch))?.commit.sha === local.commit) return { ...head, commit: local.commit }
  }
  if (local.name === base) {
    throw new GitHubError('INVALID_INPUT', {
      en: `The current branch is the base, ${base}. Put the commits on another branch and push that.`,
      zh: `当前分支就是目标分支 ${base}。请把提交放到另一个分支并推送。`,
    })
  }
  throw new GitHubError('BRANCH_NOT_PUSHED', {
    en: `GitHub does not have ${local.name} at its local commit ${local.commit}. Push it, or pull if it is behind.`,
    zh: `GitHub 上的 ${local.name} 不在本地提交 ${local.commit} 处。请先推送；若本地落后，请先拉取。`,
  })
}

async function findOpenPull(head: Head, base: string, { remote }: GitHubCall): Promise<OpenPull | undefined> {
  const pulls = await remote.list(openPull, ['pr', 'list', '--state=open', `--head=${head.branch}`, `--base=${base}`])
  // Other people's forks have branches of the same name.
  return pulls.find(
    (pull) =>
      same(pull.headRepositoryOwner?.login ?? '', head.owner) && pull.isCrossRepository === isFork(head, remote),
  )
}

const alreadyOpen = (url: string) =>
  new GitHubError('PR_EXISTS', {
    en: `This branch already has an open pull request, ${url}. Change it with gh_pr_update.`,
    zh: `此分支已有打开的拉取请求 ${url}。请用 gh_pr_update 修改。`,
  })
