import type { Diagnostic } from '../report/diagnostic.ts'
import { placer } from '../text/position.ts'
import { parse } from '../syntax/parse.ts'
import { withoutByteOrderMark, withoutCarriageReturns } from '../text/line-ends.ts'
import type { Span } from '../text/span.ts'
import { kindOf } from './file-kind.ts'
import { crlfFinding } from './line-ends.ts'
import { lintSnippet } from './lint-snippet.ts'
import type { LintFinding, LintOptions } from './rule.ts'
import { parseShellPart } from './shell-part.ts'
import type { BrokenFile, Extraction, ParsedSnippet, Snippet } from './snippet.ts'
import { packageScripts } from './sources/package-scripts.ts'
import { workflowScripts } from './sources/workflow.ts'
import { waiversIn } from './waivers.ts'

const EXTRACTORS = { package: packageScripts, workflow: workflowScripts }

/**
 * Checks the shell code in a script, git hook, package.json or GitHub workflow. Any other file has no findings.
 * `path` has `/` between folders, and only names the file: it is not opened.
 */
export function lintFile(path: string, saved: string, options: LintOptions): Diagnostic[] {
  const kind = kindOf(path, saved)
  if (kind === undefined) return []
  // Neither change moves a line or a column as an editor counts them.
  const { text, dropped } = withoutCarriageReturns(withoutByteOrderMark(saved))

  const findings =
    kind === 'script' ? lintScript(text, dropped, options) : lintEmbedded(text, EXTRACTORS[kind](text), options)
  if (findings.length === 0) return []

  const place = placer(text)
  return findings
    .sort((a, b) => a.start - b.start)
    .map(({ start, end, ...finding }) => ({ path, ...finding, ...place({ start, end }) }))
}

function lintScript(text: string, crlfOffsets: readonly number[], options: LintOptions): LintFinding[] {
  const { source, script } = parseShellPart(text)
  const code = { source, script, expressions: [], fileOffset: (offset: number) => offset }
  const findings = [...crlfFinding(crlfOffsets, code.script, options.locale), ...lintSnippet(code, options)]
  return withoutWaived(findings, text, [code], options)
}

function lintEmbedded(text: string, extraction: Extraction, options: LintOptions): LintFinding[] {
  if ('cause' in extraction) return [brokenFinding(extraction, options)]
  const snippets = extraction.map((snippet) => ({ ...snippet, script: parse(snippet.source) }))
  const findings = snippets.flatMap((snippet) =>
    lintSnippet(snippet, options).map((finding) => ({ ...finding, ...inFile(finding, snippet) })),
  )
  return withoutWaived(findings, text, snippets, options)
}

function brokenFinding({ start, end, cause }: BrokenFile, { locale }: LintOptions): LintFinding {
  const message = {
    en: `The file does not parse, so its commands were not checked: ${cause}`,
    zh: `文件无法解析，其中的命令未经检查：${cause}`,
  }
  return { rule: 'syntax', level: 'error', message: message[locale], start, end }
}

function withoutWaived(
  findings: LintFinding[],
  text: string,
  snippets: readonly ParsedSnippet[],
  { ignoreWaivers }: LintOptions,
): LintFinding[] {
  if (findings.length === 0 || ignoreWaivers) return findings
  const isWaived = waiversIn(text, snippets)
  return findings.filter(({ rule, start }) => !isWaived(rule, start))
}

const inFile = ({ start, end }: Span, { fileOffset }: Snippet): Span => ({
  start: fileOffset(start),
  end: fileOffset(end),
})
