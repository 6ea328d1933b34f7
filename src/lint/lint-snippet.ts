import { isValid } from '../syntax/index.ts'
import { guardFindings } from './guard-findings.ts'
import type { LintFinding, LintOptions } from './rule.ts'
import { pipedDownload } from './rules/piped-download.ts'
import { syntax } from './rules/syntax.ts'
import { unguardedRm } from './rules/unguarded-rm.ts'
import { untrustedExpression } from './rules/untrusted-expression.ts'
import { GUARD_TRACES } from './screen.ts'
import type { ParsedSnippet } from './snippet.ts'
import { Tracker } from './traces.ts'

const RULES = [syntax, untrustedExpression, unguardedRm, pipedDownload]

const tracker = new Tracker([...GUARD_TRACES, ...RULES.flatMap(({ traces = [] }) => traces)])

/** Most scripts give no rule anything to look at, and need no tree. */
export const isPlainlyClean = (source: string): boolean => !tracker.findsAny(source) && isValid(source)

/** The findings of the guard's rules and of lint's own, with their spans in `parsed.source`. */
export function lintSnippet(parsed: ParsedSnippet, options: LintOptions): LintFinding[] {
  const snippet = { ...parsed, traced: tracker.nodesIn(parsed) }
  const own = RULES.flatMap(({ id, level, check }) =>
    check(snippet).map(({ message, ...problem }) => ({
      rule: id,
      level,
      message: message[options.locale],
      ...problem,
    })),
  )
  return [...guardFindings(snippet, options), ...own]
}
