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

export interface Stances {
  /** People other than the author who approved this very commit. */
  readonly approvers: readonly string[]
  readonly objectors: readonly string[]
}

/** A comment leaves a person's earlier verdict standing, as it does on GitHub. */
const VERDICT = /^(APPROVED|CHANGES_REQUESTED|DISMISSED)$/
const INSIDER = /^(OWNER|MEMBER|COLLABORATOR)$/

export async function readStances(remote: Remote, number: number, author: string, head: string): Promise<Stances> {
  const reviews = await remote.getAll(Review, `pulls/${number}/reviews?per_page=100`)
  const latest = new Map(
    reviews.filter(({ state }) => VERDICT.test(state)).map((review) => [review.user?.login ?? 'ghost', review]),
  )

  const approvers: string[] = []
  for (const [login, review] of latest) {
    const approves = review.state === 'APPROVED' && review.commit_id === head
    const isOtherHuman = review.user?.type === 'User' && !isSamePerson(login, author)
    if (approves && isOtherHuman && (await belongs(remote, login, review))) approvers.push(login)
  }
  const objectors = [...latest].filter(([, { state }]) => state === 'CHANGES_REQUESTED').map(([login]) => login)
  return { approvers, objectors }
}

/** Anyone may approve in a public repository. A private member looks like an outsider, so the permission decides. */
async function belongs(remote: Remote, login: string, { author_association: association }: Review): Promise<boolean> {
  if (association === undefined || INSIDER.test(association)) return true
  const path = `collaborators/${encodeURIComponent(login)}/permission`
  const access = await remote.get(z.object({ permission: z.string() }), path).catch(ignoreNotFound)
  return access?.permission === 'write' || access?.permission === 'admin'
}
