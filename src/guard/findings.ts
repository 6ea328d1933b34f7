import type { Call } from '../git/call.ts'
import { maskCommand } from '../secrets/scan.ts'
import type { Locale, Message } from '../text/message.ts'
import { corrected } from './correction.ts'
import type { FrontEnd } from './front-end.ts'
import type { RuleHit } from './rule-runner.ts'
import type { GuardSettings } from './settings.ts'
import type { Finding } from './verdict.ts'
import { inLocale, shorten } from './wording.ts'

/** Each corrected command is judged before it is offered, which is too much work for thousands. */
const MAX_FIXES = 20

/** A longer corrected command costs the model more tokens than it saves. */
const MAX_FIX_LENGTH = 2000

const UNRESOLVED: Message = {
  en: 'This depends on a value that cannot be known before the command runs; write the value out. ',
  zh: '结论取决于执行前无法确定的值，请直接写出该值。',
}

export interface Presentation {
  readonly source: string
  readonly frontEnd: FrontEnd
  readonly settings: GuardSettings
  readonly locale: Locale
  /** What the rules find in a corrected command that stands in place of the call. */
  hitsOf(fix: string, call: Call): readonly (readonly RuleHit[])[]
}

/** Turns hits, which come grouped by call, into findings. A loop that breaks a rule in the same way gives one finding. */
export function findingsOf(groups: readonly (readonly RuleHit[])[], presentation: Presentation): Finding[] {
  const findings = new Map<string, Finding>()
  let fixes = 0
  for (const hits of groups) {
    const worded = hits.map((hit) => findingOf(hit, presentation))
    const fresh = worded.filter((finding) => !findings.has(identityOf(finding)))
    const fix = fresh.length > 0 && fixes++ < MAX_FIXES ? fixFor(hits, presentation) : undefined
    for (const finding of fresh) findings.set(identityOf(finding), fix === undefined ? finding : { ...finding, fix })
  }
  return [...findings.values()]
}

const identityOf = ({ rule, start, end, message }: Finding): string => `${rule} ${start} ${end} ${message}`

/** Every finding is made here, so none can repeat a credential to a model, a log or a stored approval. */
function findingOf(hit: RuleHit, { source, settings, locale }: Presentation): Finding {
  const { rule, call, decision } = hit
  const command = call?.invocation ?? hit.at ?? { start: 0, end: source.length }
  const { start, end } = hit.at ?? command
  const caveat = hit.maybe && !rule.firesOnMaybe ? UNRESOLVED[locale] : ''
  const guidance = rule.guidance && inLocale(rule.guidance(settings), locale)
  return {
    rule: rule.id,
    decision,
    message: caveat + maskCommand(inLocale(hit.message ?? rule.message, locale)),
    start,
    end,
    excerpt: shorten(source.slice(command.start, command.end)),
    words: maskCommand([call?.name, hit.option].filter(Boolean).join(' ')),
    ...(guidance && { guidance }),
    ...(hit.stakes && { stakes: hit.stakes }),
  }
}

function fixFor(hits: readonly RuleHit[], presentation: Presentation, mayRewrite = true): string | undefined {
  const { call } = hits[0]!
  // The other rules have judged a text that the shell had changed, so they judge again once it is mended.
  const rewrites = mayRewrite ? hits.filter(({ correction }) => correction?.rewrite) : []
  const mended = rewrites.length > 0 ? rewrites : hits
  const corrections = mended.flatMap((hit) => (hit.maybe ? [] : (hit.correction ?? [])))
  if (!call || corrections.length < mended.length) return undefined
  const fix = corrected(call, corrections, presentation.source, presentation.frontEnd)
  if (fix === undefined || fix.length > MAX_FIX_LENGTH || maskCommand(fix) !== fix) return undefined
  const [left, ...others] = presentation.hitsOf(fix, call)
  if (!left) return fix
  return rewrites.length > 0 && others.length === 0 ? fixFor(left, { ...presentation, source: fix }, false) : undefined
}
