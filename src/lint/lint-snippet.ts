import type { Command, Pipeline } from '../syntax/nodes/index.ts'
import { walk } from '../syntax/walk.ts'
import { guardFindings } from './guard-findings.ts'
import type { LintFinding, LintOptions } from './rule.ts'
import { pipedDownload } from './rules/piped-download.ts'
import { syntax } from './rules/syntax.ts'
import { unguardedRm } from './rules/unguarded-rm.ts'
import { untrustedExpression } from './rules/untrusted-expression.ts'
import type { ParsedSnippet } from './snippet.ts'

const RULES = [syntax, untrustedExpression, unguardedRm, pipedDownload]

/** The findings of the guard's rules and of lint's own, with their spans in `parsed.source`. */
export function lintSnippet(parsed: ParsedSnippet, options: LintOptions): LintFinding[] {
  const snippet = { ...parsed, commands: [] as Command[], pipelines: [] as Pipeline[] }
  walk(parsed.script, (node) => {
    if (node.kind === 'command') snippet.commands.push(node)
    else if (node.kind === 'pipeline') snippet.pipelines.push(node)
  })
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
