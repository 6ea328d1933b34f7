import type { Command, Heredoc, Pipeline, Script, Word } from '../syntax/nodes/index.ts'
import { walk } from '../syntax/walk.ts'
import { spellingOf } from './word-parts.ts'

/** Whatever a rule looks for needs one of these. */
const KEYWORD = /\b(?:git|gh|commit|push|pr|branch|rm|curl|wget)\b/i

/** What one walk over a script finds for all the rules, since a walk for each would cost more than the parse. */
export interface Survey {
  readonly commands: readonly Command[]
  readonly pipelines: readonly Pipeline[]
  /** The words and here-documents that hold a keyword, with their spellings. Comments and quoting play no part. */
  readonly mentions: ReadonlyMap<Word | Heredoc, string>
}

export function surveyOf(script: Script): Survey {
  const commands: Command[] = []
  const pipelines: Pipeline[] = []
  const mentions = new Map<Word | Heredoc, string>()
  const patterns: (readonly Word[])[] = []
  walk(script, (node) => {
    if (node.kind === 'word' || node.kind === 'heredoc') {
      const spelling = spellingOf(node)
      if (KEYWORD.test(spelling)) mentions.set(node, spelling)
    } else if (node.kind === 'command') commands.push(node)
    else if (node.kind === 'pipeline') pipelines.push(node)
    else if (node.kind === 'case-item') patterns.push(node.patterns)
  })
  // A pattern is only compared with, and never becomes a value.
  if (mentions.size > 0) for (const pattern of patterns.flat()) mentions.delete(pattern)
  return { commands, pipelines, mentions }
}

/** The commands with a word that matches `keyword`. */
export function commandsMentioning({ commands, mentions }: Survey, keyword: RegExp): Command[] {
  const found = new Set([...mentions.keys()].filter((node) => keyword.test(mentions.get(node)!)))
  return found.size === 0 ? [] : commands.filter(({ words }) => words.some((word) => found.has(word)))
}
