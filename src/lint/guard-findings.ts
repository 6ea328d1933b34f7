import type { ExceededLimit } from '../analysis/index.ts'
import { completeSettings } from '../config/read-settings.ts'
import { examine } from '../guard/judge.ts'
import type { Finding } from '../guard/verdict.ts'
import type { Locale } from '../text/message.ts'
import { type LintFinding, type LintOptions, MASK, type Snippet } from './rule.ts'

/** What the guard would stop, in any function of the snippet, called or not. */
export function guardFindings({ source, script }: Snippet, options: LintOptions): LintFinding[] {
  const { locale, config, project } = options
  const settings = completeSettings(config)
  const { verdict, resolution } = examine(source, { ...project, settings, locale, storedCode: true, script })
  if (verdict.internalError !== undefined) throw new Error(verdict.internalError.split('\n', 1)[0])

  const findings = verdict.findings
    .filter((finding) => !restsOnMask(finding, source))
    .filter(({ rule }) => rule !== 'commit' || !project?.workspace.hasOwnCommitStyle(project.cwd))
  return [...findings.map(fromGuard), ...(resolution?.exceeded ? [limitFinding(resolution.exceeded, locale)] : [])]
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
