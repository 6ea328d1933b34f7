// A report for GitHub. A model wrote much of it after reading an outsider's code, so its words stay plain text.
import type { Diagnostic } from '../../report/diagnostic.ts'
import { LEVELS } from '../../report/labels.ts'
import { printable } from '../../report/paint.ts'
import { fixHeading } from '../../report/text.ts'
import type { Locale } from '../../text/message.ts'
import { collapse } from '../findings/identity.ts'
import { asidesOf, remarksOn, scopeOf } from './remarks.ts'
import { diagnosticsOf } from './render.ts'
import type { GateReport } from './report.ts'
import { VERDICTS } from './verdict.ts'

const ticksAround = (text: string, least: number): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least))

function codeSpan(text: string): string {
  const ticks = ticksAround(text, 1)
  const padding = ticks.length > 1 ? ' ' : ''
  return ticks + padding + collapse(printable(text)) + padding + ticks
}

export function codeBlock(text: string, language = ''): string {
  const fence = ticksAround(text, 3)
  return [fence + language, ...(text === '' ? [] : [text.replace(/\n$/, '')]), fence].join('\n')
}

/** One line that keeps its code spans and can hold no link, image, HTML, mention, or command to a bot. */
const inert = (text: string): string =>
  collapse(printable(text))
    .replace(/`[^`]+`|\B@[\w/-]+|\bhttps?:\/\/[^\s`]+|^[/#>+-]|[\\`*_[\]<&~|]/g, (found) => {
      if (found.length === 1) return `\\${found}`
      return found.startsWith('`') ? `${found}\u200B` : `${codeSpan(found)}\u200B`
    })
    .replace(/\u200B(?!`)/g, '')

const placeOf = (path: string, line: number): string => codeSpan(`${path}:${line}`)

/** The finding's label and words, as they stand beside its line. */
export function remarkAsMarkdown({ level, rule, message, fingerprint, waiver }: Diagnostic, locale: Locale): string {
  const lines = [...message.split('\n'), waiver ?? ''].map(inert).filter(Boolean)
  return [`**${LEVELS[level][locale]}** (${inert(rule)}) · id ${codeSpan(fingerprint!)}`, ...lines].join('\n\n')
}

export function fixAsMarkdown({ fix, fixLines }: Diagnostic, locale: Locale): string[] {
  return fix === undefined ? [] : [fixHeading(fixLines)[locale], codeBlock(printable(fix))]
}

export function findingAsMarkdown(diagnostic: Diagnostic, locale: Locale): string {
  const { path, start, sourceLine } = diagnostic
  return [
    `### ${placeOf(path, start.line)}`,
    ...(sourceLine === undefined ? [] : [codeBlock(printable(sourceLine))]),
    remarkAsMarkdown(diagnostic, locale),
    ...fixAsMarkdown(diagnostic, locale),
  ].join('\n\n')
}

export function verdictAsMarkdown({ ok, reasons, reviewed, summary }: GateReport, locale: Locale): string {
  return [
    `## ${VERDICTS[ok ? 'passed' : 'blocked'][locale]}`,
    reasons.map((reason) => `- ${inert(reason)}`).join('\n'),
    reviewed && inert(scopeOf(reviewed)[locale]),
    inert(summary),
  ]
    .filter(Boolean)
    .join('\n\n')
}

export function gateAsMarkdown(report: GateReport, locale: Locale): string {
  return [
    verdictAsMarkdown(report, locale),
    ...diagnosticsOf(report, locale).map((diagnostic) => findingAsMarkdown(diagnostic, locale)),
    ...asidesOf(report).flatMap(([heading, group]) => [
      `**${heading[locale]}**`,
      group.map(({ file, line, message }) => `- ${placeOf(file, line)} ${inert(message)}`).join('\n'),
    ]),
    ...remarksOn(report).map((remark) => inert(remark[locale])),
    ...report.next,
  ].join('\n\n')
}
