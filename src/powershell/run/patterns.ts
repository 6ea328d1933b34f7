import { type Answer, answerOf } from '../../analysis/answer.ts'
import type { Budget } from '../../analysis/budget.ts'
import { matches } from '../../analysis/expand/pattern.ts'
import { simpleRegExp } from '../../analysis/programs/regexp.ts'
import { hasGap, type Template } from '../../analysis/template.ts'

const SHORTHANDS: Readonly<Record<string, string>> = {
  s: '[ \t\r\n\f\v]',
  S: '[^ \t\r\n\f\v]',
  d: '[0-9]',
  w: '[a-zA-Z0-9_]',
  n: '\n',
  r: '\r',
  t: '\t',
}

/** A wildcard pattern as a glob. In it a backslash is plain and a backtick escapes. */
export const globOf = (pattern: Template): Template =>
  pattern.replace(/`([^])|\\/g, (whole, escaped = whole) => `\\${escaped}`)

export function isLike(text: Template, pattern: Template, budget: Budget, exactCase = false): Answer {
  const fold = (each: Template) => (exactCase ? each : each.toLowerCase())
  return matches(fold(text), globOf(fold(pattern)), budget)
}

/** A .NET pattern as a JavaScript one, if it means the same on `text` and is quick. */
export function regExpFor(text: Template, pattern: Template, flags: string, budget: Budget): RegExp | undefined {
  // The two differ in how `.` and `$` treat a line feed, and in what a set may hold.
  if (hasGap(text + pattern) || (text.includes('\n') && /[.$]/.test(pattern))) return undefined
  const posix = pattern.replace(/\[[^\]]{0,64}\]|\\([^])/g, (whole, letter = '') => SHORTHANDS[letter] ?? whole)
  return simpleRegExp(posix, { extended: true, flags, length: text.length, budget })
}

export function isMatch(text: Template, pattern: Template, budget: Budget, exactCase = false): Answer {
  const found = regExpFor(text, pattern, exactCase ? '' : 'i', budget)?.test(text)
  return found === undefined ? 'maybe' : answerOf(found)
}
