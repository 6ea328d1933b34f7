import { resolve, type Resolution, type ResolveOptions } from '../analysis/index.ts'
import type { ProjectWorkspace } from '../guard/conventions.ts'
import { judge, namesGit } from '../guard/judge.ts'
import { defaultSettings, type GuardSettings } from '../guard/settings.ts'
import type { Finding } from '../guard/verdict.ts'
import type { Diagnostic } from '../report/diagnostic.ts'
import type { Locale } from '../text/message.ts'
import type { Span } from '../text/span.ts'
import { pipedDownload } from './rules/piped-download.ts'
import { syntax } from './rules/syntax.ts'
import { unguardedRm } from './rules/unguarded-rm.ts'
import { untrustedExpression } from './rules/untrusted-expression.ts'
import { MASK, type ParsedSnippet } from './snippet.ts'

export interface LintOptions {
  readonly locale: Locale
  readonly config?: Partial<GuardSettings>
  /** Where the project's conventions are found. Without it, only `config` counts. */
  readonly project?: { readonly workspace: ProjectWorkspace; readonly cwd: string }
}

export type LintFinding = Span & Pick<Diagnostic, 'rule' | 'level' | 'message' | 'fix'>

const RULES = [syntax, untrustedExpression, unguardedRm, pipedDownload]

/** The guard's other rules ask about a repository as it is at the moment of a call, or are covered by `syntax`. */
const GUARD_RULES = new Set(['commit', 'force-push', 'pr', 'protected-branch'])
const GUARDED_WORD = /\b(?:commit|push|pr|branch)\b/

/**
 * The findings of the guard's rules and of lint's own, with their spans in `snippet.source`. Analysing a script takes
 * far longer than parsing it, so that is done at most once, and only when some rule has seen a word that concerns it.
 */
export function lintSnippet(snippet: ParsedSnippet, options: LintOptions): LintFinding[] {
  const { source, script } = snippet
  const { locale } = options
  let resolution: Resolution | undefined
  const analyse = (asked?: ResolveOptions): Resolution =>
    (resolution ??= resolve(source, { ...asked, script, programs: undefined, uncalledFunctions: true }))

  const guarded = GUARDED_WORD.test(source) && namesGit(source) ? guardFindings(snippet, options, analyse) : []
  const code = { ...snippet, invocations: () => analyse().invocations }
  const own = RULES.flatMap(({ id, level, check }) =>
    check(code).map(({ message, ...problem }) => ({ rule: id, level, message: message[locale], ...problem })),
  )
  return [...guarded, ...own, ...limitNote(resolution, locale)]
}

function guardFindings(
  snippet: ParsedSnippet,
  { locale, config, project }: LintOptions,
  analyse: (asked?: ResolveOptions) => Resolution,
): LintFinding[] {
  const rules = { ...config?.rules, worktree: 'off', discard: 'off', 'skip-hooks': 'off' } as const
  const { findings, internalError } = judge(snippet.source, {
    ...project,
    settings: { ...defaultSettings, ...config, rules, unresolved: 'allow' },
    locale,
    // The guard also analyses the fixes that it offers.
    resolve: (text, asked) => (text === snippet.source ? analyse(asked) : resolve(text, asked)),
  })
  if (internalError !== undefined) throw new Error(internalError.split('\n', 1)[0])
  return findings.filter((finding) => GUARD_RULES.has(finding.rule) && !restsOnMask(finding, snippet)).map(fromGuard)
}

/** Between single quotes a masked `${{ }}` reads as plain text, though GitHub will put anything there. */
function restsOnMask({ rule, start, end }: Finding, { source }: ParsedSnippet): boolean {
  const text = source.slice(start, end)
  return rule === 'commit' && text.includes("'") && MASK.test(text)
}

function fromGuard({ rule, decision, message, start, end, fix }: Finding): LintFinding {
  const level = decision === 'deny' ? 'error' : 'warning'
  return { rule, level, message, start, end, ...(fix && !MASK.test(fix) && { fix }) }
}

function limitNote(resolution: Resolution | undefined, locale: Locale): LintFinding[] {
  if (!resolution?.exceeded) return []
  const { name, maximum, start } = resolution.exceeded
  const message = {
    en: `The analysis reached its ${name} limit of ${maximum}, so some commands were checked only for syntax.`,
    zh: `分析达到 ${name} 上限（${maximum}），部分命令只检查了语法。`,
  }
  return [{ rule: 'limit', level: 'note', message: message[locale], start, end: start }]
}
