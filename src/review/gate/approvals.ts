import { z } from 'zod'
import { ignoreNotFound } from '../../github/error.ts'
import type { Remote } from '../../github/gh/remote.ts'
import { isSamePerson } from './policy.ts'

const Review = z.object({
  /** `null` for a deleted account. */
  user: z.object({ login: z.string(), type: z.string() }).nullable(),
  state: z.string(),
  commit_id: z.string().nullable(),
  author_association: z.string().optional(),
})
type Review = z.infer<typeof Review>

/** A comment leaves a person's earlier verdict standing, as it does on GitHub. */
const VERDICT = /^(APPROVED|CHANGES_REQUESTED|DISMISSED)$/

/** The people other than the author who approved this very commit, and those who ask for changes. */
export async function readStances(remote: Remote, number: number, author: string, head: string) {
  const reviews = await remote.getAll(Review, `pulls/${number}/reviews?per_page=100`)
  const latest = new Map(
    reviews.filter(({ state }) => VERDICT.test(state)).map((review) => [review.user?.login ?? 'ghost', review]),
  )

  const approvers: string[] = []
  const objectors: string[] = []
  for (const [login, review] of latest) {
    const isOtherHuman = review.user?.type === 'User' && !isSamePerson(login, author)
    const approves = review.state === 'APPROVED' && review.commit_id === head && isOtherHuman
    const objects = review.state === 'CHANGES_REQUESTED'
    if ((approves || objects) && (await mayWrite(remote, review))) (approves ? approvers : objectors).push(login)
  }
  return { approvers, objectors }
}

/** Anyone may review in a public repository, and a member may have only read access, so the permission decides. */
async function mayWrite(remote: Remote, { user, author_association: association }: Review): Promise<boolean> {
  if (!user) return false
  // An app reviews only where it was installed and allowed to.
  if (association === 'OWNER' || user.type === 'Bot') return true
  const path = `collaborators/${encodeURIComponent(user.login)}/permission`
  const access = await remote.get(z.object({ permission: z.string() }), path).catch(ignoreNotFound)
  return access?.permission === 'write' || access?.permission === 'admin'
}
