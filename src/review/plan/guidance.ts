import { posix } from 'node:path'
import type { Checkout } from '../../repo/snapshot/checkout.ts'
import { linesOf } from '../../repo/snapshot/hunks.ts'
import type { ChangedFile, Snapshot } from '../../repo/snapshot/types.ts'
import { Failure } from '../../text/failure.ts'
import type { Locale } from '../../text/message.ts'
import { readRedacted } from '../redact.ts'
import { parseRules } from './rules.ts'

/** The first that exists is used. */
export const RULE_FILES = ['REVIEW.md', '.dsh-review/REVIEW.md', 'docs/REVIEW.md']
/** These apply to the folder that they lie in, and to all below it. */
const FOLDER_INSTRUCTIONS = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md']
const ROOT_INSTRUCTIONS = [
  ...FOLDER_INSTRUCTIONS,
  '.claude/CLAUDE.md',
  '.claude/claude.md',
  '.github/copilot-instructions.md',
]
const MAX_RULES_LENGTH = 32 * 1024
const MAX_INSTRUCTIONS_LENGTH = 16 * 1024
const MAX_TOTAL_LENGTH = 64 * 1024

/** A heading that did not decode, as in a file saved as GBK. */
const GARBLED_HEADING = /^\s*(#|\*\*).*\uFFFD/m

export interface GuidanceDocument {
  readonly path: string
  readonly text: string
}

/** Always from the base commit: otherwise a change could write the rules that it is judged by. */
export async function readGuidance(checkout: Checkout, { base, files }: Snapshot, locale: Locale) {
  const texts = await readRedacted(checkout, base, [...RULE_FILES, ...ROOT_INSTRUCTIONS, ...nestedPaths(files)])
  const ruleFile = RULE_FILES.find((path) => texts.has(path))
  const rulesText = ruleFile === undefined ? '' : texts.get(ruleFile)
  // Going on without it would drop its sensitive paths in silence.
  if (rulesText === undefined || GARBLED_HEADING.test(rulesText)) {
    throw new Failure({
      en: `${ruleFile} of ${base} is not UTF-8 text. Save it so, and commit it.`,
      zh: `${base} 中的 ${ruleFile} 不是 UTF-8 文本。请以 UTF-8 保存并提交。`,
    })
  }

  /** What a worker is shown with these files: the documents of the root, then those of the files' folders. */
  function documentsFor(shown: readonly Pick<ChangedFile, 'path'>[]): GuidanceDocument[] {
    const documents: GuidanceDocument[] = []
    let room = MAX_TOTAL_LENGTH
    for (const path of [...(ruleFile ? [ruleFile] : []), ...ROOT_INSTRUCTIONS, ...nestedPaths(shown)]) {
      const limit = Math.min(room, path === ruleFile ? MAX_RULES_LENGTH : MAX_INSTRUCTIONS_LENGTH)
      const text = linesOf(texts.get(path) ?? '')
        .join('\n')
        .slice(0, limit)
      // One agent's file is often a link to another's, or a copy of it.
      if (text === '' || documents.some((other) => other.text === text)) continue
      documents.push({ path, text })
      room -= text.length
    }
    return documents
  }
  return { rules: parseRules(rulesText, locale), documentsFor }
}

function nestedPaths(files: readonly Pick<ChangedFile, 'path'>[]): string[] {
  const folders = new Set<string>()
  for (const { path } of files) {
    for (let folder = posix.dirname(path); !/^[./]$/.test(folder); folder = posix.dirname(folder)) folders.add(folder)
  }
  return [...folders].sort().flatMap((folder) => FOLDER_INSTRUCTIONS.map((name) => `${folder}/${name}`))
}
