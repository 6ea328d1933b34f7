import { explainDenial, explainQuestion } from '../../guard/explain.ts'
import type { Verdict } from '../../guard/verdict.ts'
import type { Locale, Message } from '../../text/message.ts'
import type { Refused } from '../ask.ts'

const words = {
  denied: { en: 'gitkeel denied this call: ', zh: 'gitkeel 拒绝了本次调用：' },
  rejected: { en: 'gitkeel asked, and the user rejected this call: ', zh: 'gitkeel 已询问，用户拒绝了本次调用：' },
  nothingRan: { en: 'Nothing in it ran.', zh: '其中的命令均未执行。' },
  raised: {
    en: 'Things changed while you were asked, and more is at stake now.',
    zh: '询问期间情况有变，现在的影响更大。',
  },
} satisfies Record<string, Message>

/** Whether a result is the denial of a call that the user was asked about and rejected. */
export const isRejection = (result: string): boolean =>
  Object.values(words.rejected).some((headline) => result.includes(headline))

export const SKIPPED: Message = {
  en: 'This needs approval, and another plugin skipped the question.',
  zh: '此操作需要批准，但另一个插件跳过了询问。',
}

export const leavesSandbox = (mode: string, why: string): Message => ({
  en: `It also runs with the wider sandbox access ${mode}: ${why}`,
  zh: `它还会以更宽的沙箱权限 ${mode} 运行：${why}`,
})

export const approvedLate = (excerpt: string): Message => ({
  en: `The user approved "${excerpt}" only after this program had ended, so it did not run. Send that same call again now: it will not ask twice.`,
  zh: `用户批准“${excerpt}”时，本程序已经结束，因此它并未执行。请立即原样重发该调用，不会再次询问。`,
})

/** The chat shows only the first line of a result until it is opened, so that line names the rule and the command. */
export function denialOf(
  verdict: Verdict,
  locale: Locale,
  refused?: Pick<Refused, 'reason'> & Partial<Refused>,
): string {
  const { rule, excerpt } = verdict.findings.find(({ decision }) => decision === verdict.decision)!
  const headline = (refused?.refusal === 'rejected' ? words.rejected : words.denied)[locale]
  const [, ...details] = explainDenial(verdict, locale, refused?.reason).split('\n')
  return [`${headline}[${rule}] ${excerpt}`.trimEnd(), words.nothingRan[locale], ...details].join('\n')
}

/** A correction is advice for the model. Above "Allow once" it would read as what is about to run. */
export function questionOf(verdict: Verdict, locale: Locale, isRepeated: boolean): string {
  const findings = verdict.findings.map((finding) => ({ ...finding, fix: undefined }))
  const question = explainQuestion({ ...verdict, findings }, locale)
  return isRepeated ? `${words.raised[locale]}\n${question}` : question
}
