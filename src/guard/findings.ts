import type { Call } from '../git/call.ts'
import type { Locale, Message } from '../text/message.ts'
import { corrected } from './correction.ts'
import type { RuleHit } from './rule-runner.ts'
import type { GuardSettings } from './settings.ts'
import type { Finding } from './verdict.ts'
import { inLocale, shorten } from './wording.ts'

/** Each corrected command is judged before it is offered, which is too much work for thousands. */
const MAX_FIXES = 20

/** A longer one costs the model more tokens than it saves. */
const MAX_FIX_LENGTH = 2000

const UNRESOLVED: Message = {
  en: 'This depends on a value that cannot be known before the command runs; write the value out. ',
  zh: '结论取决于执行前无法确定的值，请直接写出该值。',
}

export interface Presentation {
  readonly source: string
  readonly settings: GuardSettings
  readonly locale: Locale
  /** Whether a corrected command would be allowed in place of the call. */
  passes(fix: string, call: Call): boolean
}

/** Words the breaches, which come grouped by call. A loop that breaks a rule in the same way gives one finding. */
export function findingsOf(groups: readonly (readonly RuleHit[])[], presentation: Presentation): Finding[] {
  const findings = new Map<string, Finding>()
  let fixes = 0
  for (const breaches of groups) {
    const worded = breaches.map((breach) => wordBreach(breach, presentation))
    const fresh = worded.filter((finding) => !findings.has(identityOf(finding)))
    const fix = fresh.length > 0 && fixes++ < MAX_FIXES ? fixFor(breaches, presentation) : undefined
    for (const finding of fresh) findings.set(identityOf(finding), fix === undefined ? finding : { ...finding, fix })
  }
  return [...findings.values()]
}

const identityOf = ({ rule, start, end, message }: Finding): string => `${rule} ${start} ${end} ${message}`

function wordBreach(breach: RuleHit, { source, settings, locale }: Presentation): Finding {
  const { rule, call, decision } = breach
  const command = call?.invocation ?? breach.at ?? { start: 0, end: source.length }
  const { start, end } = breach.at ?? command
  const caveat = breach.maybe && !rule.firesOnMaybe ? UNRESOLVED[locale] : ''
  const guidance = rule.guidance && inLocale(rule.guidance(settings), locale)
  return {
    rule: rule.id,
    decision,
    message: caveat + inLocale(breach.message ?? rule.message, locale),
    start,
    end,
    excerpt: shorten(source.slice(command.start, command.end)),
    words: [call?.name, breach.option].filter(Boolean).join(' '),
    ...(guidance && { guidance }),
  }
}

function fixFor(breaches: readonly RuleHit[], { source, passes }: Presentation): string | undefined {
  const { call } = breaches[0]!
  const corrections = breaches.flatMap((breach) => (breach.maybe ? [] : (breach.correction ?? [])))
  if (!call || corrections.length < breaches.length) return undefined
  const fix = corrected(call, corrections, source)
  return fix !== undefined && fix.length <= MAX_FIX_LENGTH && passes(fix, call) ? fix : undefined
}
