import { resolve, type ExceededLimit } from '../analysis/index.ts'
import { completeSettings } from '../config/read-settings.ts'
import { judge } from '../guard/judge.ts'
import type { Finding } from '../guard/verdict.ts'
import type { Locale } from '../text/message.ts'
import { type AppliedRule, NEEDS } from './needs.ts'
import type { LintFinding, LintOptions } from './rule.ts'
import { rulesAtStake } from './screen.ts'
import { MASK, type TracedSnippet } from './snippet.ts'

/** What the guard would stop, in any function of the snippet, called or not. */
export function guardFindings(snippet: TracedSnippet, options: LintOptions): LintFinding[] {
  const { source, script } = snippet
  const { locale, config, project } = options
  if (!rulesAtStake(snippet).some((rule) => isInForce(rule, options))) return []

  let exceeded: ExceededLimit | undefined
  const rules = { ...config?.rules, worktree: 'off', discard: 'off', 'skip-hooks': 'off' } as const
  const { findings, internalError } = judge(source, {
    ...project,
    settings: completeSettings({ ...config, rules, unresolved: 'allow' }),
    locale,
    resolve(text, asked) {
      // The guard also analyses the fixes that it offers.
      if (text !== source) return resolve(text, asked)
      const resolution = resolve(source, { ...asked, script, uncalledFunctions: true })
      exceeded = resolution.exceeded
      return resolution
    },
  })
  if (internalError !== undefined) throw new Error(internalError.split('\n', 1)[0])

  const applied = findings
    .filter((finding) => Object.hasOwn(NEEDS, finding.rule) && !restsOnMask(finding, source))
    .filter(({ rule }) => rule !== 'commit' || isInForce(rule, options))
  return [...applied.map(fromGuard), ...(exceeded ? [limitFinding(exceeded, locale)] : [])]
}

/** Whether the script's own project and the user's settings give the rule anything to ask. */
function isInForce(rule: AppliedRule, { config, project }: LintOptions): boolean {
  if (rule === 'commit') return !project?.workspace.hasOwnCommitStyle(project.cwd)
  if (rule !== 'protected-branch') return true
  return Boolean(config?.protectedBranches?.length || project?.workspace.protectsBranches(project.cwd))
}

/** Between single quotes a masked `${{ }}` reads as plain text, though GitHub will put anything there. */
function restsOnMask({ rule, start, end }: Finding, source: string): boolean {
  const text = source.slice(start, end)
  return rule === 'commit' && text.includes("'") && MASK.test(text)
}

function fromGuard({ rule, decision, message, start, end, fix }: Finding): LintFinding {
  const level = decision === 'deny' ? 'error' : 'warning'
  return { rule, level, message, start, end, ...(fix && !MASK.test(fix) && { fix }) }
}

function limitFinding({ name, maximum, start }: ExceededLimit, locale: Locale): LintFinding {
  const message = {
    en: `The analysis reached its ${name} limit of ${maximum}, so some git and gh commands may not have been checked.`,
    zh: `分析达到 ${name} 上限（${maximum}），部分 git 和 gh 命令可能未经检查。`,
  }
  return { rule: 'limit', level: 'warning', message: message[locale], start, end: start }
}
