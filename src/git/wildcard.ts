import { type Answer, answerOf } from '../analysis/answer.ts'
import { globMatcher } from '../analysis/glob.ts'
import { fillGaps } from '../analysis/template.ts'
import { startsWith, type Value } from '../analysis/value.ts'

/** Matches as git matches a pathspec or a ref: `*` crosses slashes. To test many texts, keep a `globMatcher`. */
export const matchesWildcard = (pattern: string, text: string): boolean => globMatcher(pattern)(text)

/** The same for values that may be known only in part. */
export function valueMatcher(pattern: string): (value: Value) => Answer {
  const matches = globMatcher(pattern)
  return (value) => {
    if (value.kind === 'known') return answerOf(matches(value.text))
    // Only a `*` of the pattern can take a gap, and then any text in its place would match too.
    if (matches(fillGaps(value.template, () => '\0\0'))) return 'yes'
    return startsWith(value, pattern.split(/[*?[\\]/, 1)[0]!) === 'no' ? 'no' : 'maybe'
  }
}

/** Where the refspec `source:destination` sends a ref that matches `source`: what one `*` took, the other gives. */
export function mapWildcard(source: string, destination: string, ref: string): string {
  const [head = '', tail = ''] = source.split('*')
  return destination.replace('*', () => ref.slice(head.length, ref.length - tail.length))
}
