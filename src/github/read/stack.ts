import { z } from 'zod'
import type { Remote } from '../gh/remote.ts'

// GraphQL has these too, but there a server without stacks would refuse the whole query.
const membership = z.object({ stack: z.object({ number: z.number() }).nullish() })
const members = z.object({ pull_requests: z.array(z.object({ number: z.number(), state: z.string() })) })

/** In one of GitHub's own stacks: the open pull requests that this one rests on, the lowest first. */
export async function readStack(remote: Remote, number: number): Promise<{ below: number[] } | undefined> {
  const { stack } = await remote.get(membership, `pulls/${number}`)
  if (!stack) return undefined
  const { pull_requests: pulls } = await remote.get(members, `stacks/${stack.number}`)
  const position = pulls.findIndex((pull) => pull.number === number)
  return { below: pulls.slice(0, position).flatMap((pull) => (pull.state === 'open' ? [pull.number] : [])) }
}
