import { resolve, type Resolution } from '../analysis/index.ts'
import type { ProjectWorkspace } from '../guard/conventions.ts'
import { judge } from '../guard/judge.ts'
import { defaultSettings, type GuardSettings } from '../guard/settings.ts'
import type { Finding } from '../guard/verdict.ts'
import type { Diagnostic } from '../report/diagnostic.ts'
import type { Locale } from '../text/message.ts'
import type { Span } from '../text/span.ts'
import type { StoredCode } from './rule.ts'
import { limit } from './rules/limit.ts'
import { pipedDownload } from './rules/piped-download.ts'
import { syntax } from './rules/syntax.ts'
import { unguardedRm } from './rules/unguarded-rm.ts'
import { untrustedExpression } from './rules/untrusted-expression.ts'
import type { ParsedSnippet } from './snippet.ts'

export interface LintOptions {
  readonly locale: Locale
  readonly config?: Partial<GuardSettings>
  /** Where the project's conventions are found. Without it, only `config` counts. */
  readonly project?: { readonly workspace: ProjectWorkspace; readonly cwd: string }
}

export type LintFinding = Span & Pick<Diagnostic, 'rule' | 'level' | 'message' | 'fix'>

const RULES = [syntax, untrustedExpression, unguardedRm, pipedDownload, limit]
const PROGRAMS = RULES.flatMap(({ programs = [] }) => programs)

/** The guard's other rules ask about a repository as it is at the moment of a call, or are covered by `syntax`. */
const GUARD_RULES = new Set(['commit', 'force-push', 'pr', 'protected-branch'])

/** The findings of the guard's rules and of lint's own, from one analysis. Their spans are in `snippet.source`. */
export function lintSnippet(snippet: ParsedSnippet, options: LintOptions): LintFinding[] {
  const { locale } = options
  const { findings, resolution } = judgeStored(snippet, options)
  const code: StoredCode = { ...snippet, resolution }
  return [
    ...findings
      .filter((finding) => GUARD_RULES.has(finding.rule) && !restsOnMask(finding, snippet))
      .map((finding) => fromGuard(finding, snippet)),
    ...RULES.flatMap(({ id, level, check }) =>
      check(code).map(({ message, ...problem }) => ({ rule: id, level, message: message[locale], ...problem })),
    ),
  ]
}

function judgeStored({ source, script }: ParsedSnippet, { locale, config, project }: LintOptions) {
  let resolution: Resolution = { invocations: [], unreadable: [], exceeded: undefined }
  const rules = { ...config?.rules, worktree: 'off', discard: 'off', 'skip-hooks': 'off' } as const
  const { findings, internalError } = judge(source, {
    ...project,
    settings: { ...defaultSettings, ...config, rules, enforce: true, unresolved: 'allow' },
    locale,
    resolve(text, asked) {
      if (text !== source) return resolve(text, asked)
      const programs = new Set([...(asked?.programs ?? []), ...PROGRAMS])
      return (resolution = resolve(text, { ...asked, script, programs, uncalledFunctions: true }))
    },
  })
  if (internalError !== undefined) throw new Error(internalError)
  return { findings: config?.enforce === false ? [] : findings, resolution }
}

/** Between single quotes a masked `${{ }}` reads as plain text, though GitHub will put anything there. */
function restsOnMask({ rule, start, end }: Finding, { source }: ParsedSnippet): boolean {
  return rule === 'commit' && /'[^']*\$\{_{2,}\}/.test(source.slice(start, end))
}

function fromGuard({ rule, decision, message, start, end, fix }: Finding, { expressions }: ParsedSnippet): LintFinding {
  const showsMask = expressions.length > 0 && fix?.includes('${__')
  return {
    rule,
    level: decision === 'deny' ? 'error' : 'warning',
    message,
    start,
    end,
    ...(fix && !showsMask && { fix }),
  }
}
