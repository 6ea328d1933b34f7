import type { Checkout } from '../../repo/snapshot/checkout.ts'
import { linesOf } from '../../repo/snapshot/hunks.ts'
import { readCommitted } from '../../repo/snapshot/objects.ts'
import { Failure } from '../../text/failure.ts'
import type { Locale } from '../../text/message.ts'
import { parseRules, type Rules } from './rules.ts'

/** The first that exists is used. */
export const RULE_FILES = ['REVIEW.md', '.dsh-review/REVIEW.md', 'docs/REVIEW.md']
const INSTRUCTION_FILES = ['AGENTS.md', 'CLAUDE.md']
const MAX_RULES_LENGTH = 32 * 1024
const MAX_INSTRUCTIONS_LENGTH = 16 * 1024

export interface Guidance {
  readonly rules: Rules
  /** What workers are shown. */
  readonly documents: readonly { readonly path: string; readonly text: string }[]
}

/** Always from the base commit: otherwise a change could write the rules that it is judged by. */
export async function readGuidance(checkout: Checkout, base: string | null, locale: Locale): Promise<Guidance> {
  const texts = await readCommitted(checkout, base, [...RULE_FILES, ...INSTRUCTION_FILES])
  const ruleFile = RULE_FILES.find((path) => texts.has(path))
  const rulesText = ruleFile === undefined ? '' : texts.get(ruleFile)
  // Going on without it would drop its sensitive paths in silence.
  if (rulesText === undefined) {
    throw new Failure({
      en: `${ruleFile} of ${base} is not UTF-8 text. Save it so, and commit it.`,
      zh: `${base} 中的 ${ruleFile} 不是 UTF-8 文本。请以 UTF-8 保存并提交。`,
    })
  }
  const documents = [...texts]
    .filter(([path]) => path === ruleFile || INSTRUCTION_FILES.includes(path))
    .map(([path, text = '']) => {
      const limit = path === ruleFile ? MAX_RULES_LENGTH : MAX_INSTRUCTIONS_LENGTH
      return { path, text: linesOf(text).join('\n').slice(0, limit) }
    })
  return { rules: parseRules(rulesText, locale), documents }
}
