import type { Diagnostic } from './diagnostic.ts'

export interface SarifRun {
  readonly tool: string
  readonly diagnostics: readonly Diagnostic[]
  /** False when something could not be examined, so that no result does not mean no problem. */
  readonly complete: boolean
}

/** A SARIF 2.1.0 log, as GitHub code scanning and editors read it. */
export function renderSarif({ tool, diagnostics, complete }: SarifRun): string {
  const rules = [...new Set(diagnostics.map(({ rule }) => rule))].map((id) => ({ id }))
  const run = {
    tool: { driver: { name: tool, rules } },
    columnKind: 'utf16CodeUnits',
    results: diagnostics.map(resultOf),
    invocations: [{ executionSuccessful: complete }],
  }
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] }
  return JSON.stringify(log, null, 2)
}

function resultOf({ rule, level, message, path, start, end, fix, fingerprint, waiver }: Diagnostic): object {
  const columns = end && { startColumn: start.column, endLine: end.line, endColumn: end.column }
  const physicalLocation = { artifactLocation: { uri: uriOf(path) }, region: { startLine: start.line, ...columns } }
  return {
    ruleId: rule,
    level,
    message: { text: fix === undefined ? message : `${message}\n\n${fix}` },
    locations: [{ physicalLocation }],
    ...(fingerprint !== undefined && { partialFingerprints: { 'gitkeel/v1': fingerprint } }),
    ...(waiver !== undefined && { suppressions: [{ kind: 'external', justification: waiver }] }),
  }
}

function uriOf(path: string): string {
  const [, drive = '', rest = ''] = /^([a-z]:(?=\/))?(.*)/is.exec(path)!
  const encoded = rest.split('/').map(encodeURIComponent).join('/')
  return rest.startsWith('/') ? `file://${drive && `/${drive}`}${encoded}` : encoded
}
