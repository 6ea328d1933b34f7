// Two comments or issues can have the same text, so each carries a marker, which GitHub does not display.
import { z } from 'zod'
import type { Remote } from '../gh/remote.ts'
import type { Attempt } from './record.ts'

/** How far this machine's clock may run ahead of GitHub's. */
const CLOCK_SKEW_MS = 60 * 60 * 1000

export const markerOf = ({ marker }: Attempt): string => `<!-- gitkeel:${marker} -->`

export const marked = (body: string, attempt: Attempt): string => `${body}${body && '\n\n'}${markerOf(attempt)}`

/** The URL of the item with this attempt's marker in a REST list. Unlike search, a list is never behind. */
export async function findMarked(remote: Remote, list: string, attempt: Attempt): Promise<string | undefined> {
  const since = new Date(Date.parse(attempt.startedAt) - CLOCK_SKEW_MS).toISOString()
  const [url] = await remote.getAll(
    z.object({ html_url: z.string() }).transform((item) => item.html_url),
    `${list}${list.includes('?') ? '&' : '?'}per_page=100&since=${since}`,
    `.[] | select(.body // "" | contains(${JSON.stringify(markerOf(attempt))})) | {html_url}`,
  )
  return url
}
