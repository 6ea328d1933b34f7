import type { Diagnostic } from '../report/diagnostic.ts'
import type { Command, Pipeline } from '../syntax/nodes/index.ts'
import { walk } from '../syntax/walk.ts'
import { withoutByteOrderMark, withoutCarriageReturns } from '../text/line-ends.ts'
import { placer } from '../text/position.ts'
import { kindOf } from './file-kind.ts'
import { guardFindings } from './guard-findings.ts'
import { crlfFinding } from './line-ends.ts'
import type { LintFinding, LintOptions, BrokenFile, Snippet } from './rule.ts'
import { pipedDownload } from './rules/piped-download.ts'
import { syntax } from './rules/syntax.ts'
import { unguardedRm } from './rules/unguarded-rm.ts'
import { untrustedExpression } from './rules/untrusted-expression.ts'
import { packageScripts } from './sources/package-scripts.ts'
import { wholeScript } from './sources/script.ts'
import { workflowScripts } from './sources/workflow.ts'
import { waiversIn } from './waivers.ts'

const EXTRACTORS = { package: packageScripts, workflow: workflowScripts }
const RULES = [syntax, untrustedExpression, unguardedRm, pipedDownload]

/**
 * Checks the shell code in a script, git hook, package.json or GitHub workflow. Any other file has no findings.
 * `path` has `/` between folders, and only names the file: it is not opened.
 */
export function lintFile(path: string, saved: string, options: LintOptions): Diagnostic[] {
  const kind = kindOf(path, saved)
  if (kind === undefined) return []
  // Neither change moves a line or a column as an editor counts them.
  const { text, dropped } = withoutCarriageReturns(withoutByteOrderMark(saved))

  const snippets = kind === 'script' ? [wholeScript(text)] : EXTRACTORS[kind](text)
  if ('cause' in snippets) return diagnosticsIn(path, text, [brokenFinding(snippets, options)])

  const findings = [
    ...(kind === 'script' ? crlfFinding(dropped, snippets[0]!.script, options.locale) : []),
    ...snippets.flatMap((snippet) => lintSnippet(snippet, options)),
  ]
  if (findings.length === 0) return []
  const isWaived = options.ignoreWaivers ? () => false : waiversIn(text, snippets)
  const kept = findings.filter(({ rule, start }) => !isWaived(rule, start))
  return diagnosticsIn(path, text, kept)
}

function diagnosticsIn(path: string, text: string, findings: LintFinding[]): Diagnostic[] {
  const place = placer(text)
  return findings
    .sort((a, b) => a.start - b.start)
    .map(({ start, end, ...finding }) => ({ path, ...finding, ...place({ start, end }) }))
}

/** The findings of the guard's rules and of lint's own, with their spans in the file. */
function lintSnippet(snippet: Snippet, options: LintOptions): LintFinding[] {
  const code = { ...snippet, commands: [] as Command[], pipelines: [] as Pipeline[] }
  walk(snippet.script, (node) => {
    if (node.kind === 'command') code.commands.push(node)
    else if (node.kind === 'pipeline') code.pipelines.push(node)
  })
  const own = RULES.flatMap(({ id: rule, level, check }) =>
    check(code).map(({ message, ...problem }) => ({ rule, level, message: message[options.locale], ...problem })),
  )
  const { fileOffset } = snippet
  const inFile = (found: LintFinding) => ({ ...found, start: fileOffset(found.start), end: fileOffset(found.end) })
  return [...guardFindings(snippet, options), ...own].map(inFile)
}

function brokenFinding({ start, end, cause }: BrokenFile, { locale }: LintOptions): LintFinding {
  const message = {
    en: `The file does not parse, so its commands were not checked: ${cause}`,
    zh: `文件无法解析，其中的命令未经检查：${cause}`,
  }
  return { rule: 'syntax', level: 'error', message: message[locale], start, end }
}
