import { z } from 'zod'

/** A deleted account has no login. */
export const author = z
  .object({ login: z.string() })
  .nullable()
  .transform((user) => user?.login || 'ghost')

export const comment = z.object({ author, body: z.string(), url: z.string() })

export type PostedComment = z.infer<typeof comment>
