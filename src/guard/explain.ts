import type { Locale, Message } from '../text/message.ts'
import type { Verdict } from './verdict.ts'

/** A loop can break one rule thousands of times, and every line costs the model tokens. */
const MAX_LISTED = 20

const phrases = {
  denied: { en: 'gitkeel denied this call. Nothing in it ran.', zh: 'gitkeel 拒绝了本次调用，其中的命令均未执行。' },
  question: { en: 'Allow this call, once?', zh: '是否允许本次调用（仅此一次）？' },
  fix: { en: 'Use instead: ', zh: '请改用：' },
  guidance: { en: 'Guidance: ', zh: '指引：' },
  warning: { en: 'Note: ', zh: '注意：' },
  rewrite: {
    en: 'Correct every point, then send the whole call again.',
    zh: '请修正以上各项，然后重新发送整条命令。',
  },
  handOver: {
    en: 'If it is still needed, give the command to the user to run.',
    zh: '如仍有必要，请把命令交给用户自行执行。',
  },
} as const satisfies Record<string, Message>

const more = (count: number): Message => ({ en: `...and ${count} more.`, zh: `……另有 ${count} 项。` })

/**
 * The text that an agent gets in place of the call's result.
 * For a verdict of `ask`, `whyUnapproved` is a sentence that says why no approval came.
 */
export function explainDenial(verdict: Verdict, locale: Locale, whyUnapproved?: string): string {
  const guidance = new Set(verdict.findings.flatMap((finding) => finding.guidance ?? []))
  return [
    phrases.denied[locale],
    ...(whyUnapproved ? [whyUnapproved] : []),
    ...list(verdict, locale),
    ...[...guidance].map((text) => phrases.guidance[locale] + text),
    (verdict.decision === 'deny' ? phrases.rewrite : phrases.handOver)[locale],
  ].join('\n')
}

/** The one question that a person is asked about a call, listing everything in it that needs approval. */
export function explainQuestion(verdict: Verdict, locale: Locale): string {
  return [phrases.question[locale], ...list(verdict, locale)].join('\n')
}

function list({ findings, warnings = [] }: Verdict, locale: Locale): string[] {
  const listed = findings.slice(0, MAX_LISTED)
  const lines = listed.flatMap((finding, index) => {
    const [previous, next] = [listed[index - 1], listed[index + 1]]
    const continues = previous?.rule === finding.rule && previous.excerpt === finding.excerpt
    return [
      ...(continues ? [] : [`- [${finding.rule}] ${finding.excerpt}`.trimEnd()]),
      `  ${finding.message}`,
      // One corrected command mends all the findings of a call, so it follows the last of them.
      ...(finding.fix === undefined || finding.fix === next?.fix ? [] : [`  ${phrases.fix[locale]}${finding.fix}`]),
    ]
  })
  if (findings.length > MAX_LISTED) lines.push(more(findings.length - MAX_LISTED)[locale])
  return [...lines, ...warnings.map((warning) => phrases.warning[locale] + warning)]
}
