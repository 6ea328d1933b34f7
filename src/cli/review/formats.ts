import { printable } from '../../report/paint.ts'
import type { TextOptions } from '../../report/text.ts'
import type { GateReport } from '../../review/gate/report.ts'

export const FORMATS = ['text', 'markdown', 'json', 'sarif'] as const
export type ReportFormat = (typeof FORMATS)[number]

/** Programs read JSON and SARIF, so those are in English everywhere. */
export const isForPeople = (format: ReportFormat): boolean => format === 'text' || format === 'markdown'

export async function printReport(report: GateReport, format: ReportFormat, options: TextOptions): Promise<void> {
  if (format === 'json') return console.log(JSON.stringify(report, null, 2))
  if (format === 'markdown') {
    const { gateAsMarkdown } = await import('../../review/gate/markdown.ts')
    return console.log(gateAsMarkdown(report, options.locale))
  }
  const { gateAsSarif, gateAsText } = await import('../../review/gate/render.ts')
  if (format === 'text') return console.log(gateAsText(report, options))
  // SARIF has no place for a reason that is about no file.
  for (const reason of report.reasons) console.error(printable(reason))
  console.log(gateAsSarif(report))
}
