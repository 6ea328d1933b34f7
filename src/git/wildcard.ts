import { globMatcher } from '../analysis/glob.ts'

/** Matches as git matches a pathspec or a ref: `*` crosses slashes. To test many texts, keep a `globMatcher`. */
export const matchesWildcard = (pattern: string, text: string): boolean => globMatcher(pattern)(text)

/** Where the refspec `source:destination` sends a ref that matches `source`: what one `*` took, the other gives. */
export function mapWildcard(source: string, destination: string, ref: string): string {
  const [head = '', tail = ''] = source.split('*')
  return destination.replace('*', () => ref.slice(head.length, ref.length - tail.length))
}
