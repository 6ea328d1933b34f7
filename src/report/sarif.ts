import type { Diagnostic } from './diagnostic.ts'
import { fixHeading } from './text.ts'

export interface SarifRun {
  readonly tool: string
  readonly diagnostics: readonly Diagnostic[]
  /** False when something could not be examined, so that no result does not mean no problem. */
  readonly complete: boolean
}

/** A SARIF 2.1.0 log, as GitHub code scanning and editors read it. */
export function renderSarif({ tool, diagnostics, complete }: SarifRun): string {
  const rules = [...new Set(diagnostics.map(({ rule }) => rule))].map((id) => ({ id }))
  const waived = diagnostics.filter(({ waiver }) => waiver !== undefined)
  const run = {
    tool: { driver: { name: tool, rules } },
    columnKind: 'utf16CodeUnits',
    results: diagnostics.filter(({ waiver }) => waiver === undefined).map(resultOf),
    // Code scanning ignores a suppression, and would open an alert for each of these.
    ...(waived.length > 0 && { properties: { suppressedResults: waived.map(resultOf) } }),
    invocations: [{ executionSuccessful: complete }],
  }
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] }
  return JSON.stringify(log, null, 2)
}

function resultOf(diagnostic: Diagnostic): object {
  const { rule, level, message, path, start, end, fix, fixLines, fingerprint, waiver } = diagnostic
  const artifactLocation = { uri: uriOf(path) }
  const replacements = fixLines && [
    { deletedRegion: { startLine: fixLines.first, endLine: fixLines.last }, insertedContent: { text: fix } },
  ]
  const columns = end && { startColumn: start.column, endLine: end.line, endColumn: end.column }
  const physicalLocation = { artifactLocation, region: { startLine: start.line, ...columns } }
  return {
    ruleId: rule,
    level,
    message: { text: fix === undefined ? message : `${message}\n\n${fixHeading(fixLines).en}\n${fix}` },
    locations: [{ physicalLocation }],
    ...(replacements && { fixes: [{ artifactChanges: [{ artifactLocation, replacements }] }] }),
    ...(fingerprint !== undefined && { partialFingerprints: { 'gitkeel/v1': fingerprint } }),
    ...(waiver !== undefined && { suppressions: [{ kind: 'external', justification: waiver }] }),
  }
}

function uriOf(path: string): string {
  const [, drive = '', rest = ''] = /^([a-z]:(?=\/))?(.*)/is.exec(path)!
  const encoded = rest.split('/').map(encodeURIComponent).join('/')
  return rest.startsWith('/') ? `file://${drive && `/${drive}`}${encoded}` : encoded
}
