import { z } from 'zod'

export const outcome = z.object({
  status: z.enum(['created', 'commented', 'resolved', 'updated', 'merged', 'queued', 'restarted']),
  number: z.number(),
  url: z.string(),
  /** The commit that a merge made. */
  commit: z.string().optional(),
  /** What became of the steps that follow the change, such as deleting the branch. */
  notes: z.array(z.string()),
})

export type MutationOutcome = z.infer<typeof outcome>

/** The URL of a pull request or issue ends in its number. */
export function created(url: string): MutationOutcome | undefined {
  const number = /\/(\d+)$/.exec(url)?.[1]
  return number ? { status: 'created', number: Number(number), url, notes: [] } : undefined
}
