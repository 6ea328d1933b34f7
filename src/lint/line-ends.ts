import type { Script } from '../syntax/nodes/index.ts'
import { walk } from '../syntax/walk.ts'
import type { Locale } from '../text/message.ts'
import type { Span } from '../text/span.ts'
import type { LintFinding } from './rule.ts'

const message = {
  en: 'This line ends in CRLF, and Bash takes the CR as part of the last word. Save the file with LF, and keep it so with "eol=lf" in .gitattributes.',
  zh: '此行以 CRLF 结尾，Bash 会把 CR 当作最后一个词的一部分。请以 LF 保存文件，并在 .gitattributes 中设置“eol=lf”。',
}

const HOLDS_TEXT = new Set(['heredoc', 'single-quoted', 'double-quoted', 'comment'])

/** The first line of code that ends in CRLF. `script` and `lineEnds` refer to the text without its CRs. */
export function crlfFinding(lineEnds: readonly number[], script: Script, locale: Locale): LintFinding[] {
  if (lineEnds.length === 0) return []
  // A CR is data in a string, and harmless in any comment but the shebang.
  const texts: Span[] = []
  walk(script, (node) => {
    if (HOLDS_TEXT.has(node.kind) && node.start > 0)
      texts.push({ start: node.start, end: node.kind === 'comment' ? node.end + 1 : node.end })
  })
  texts.sort((a, b) => b.start - a.start)

  const first = lineEnds.find((offset) => {
    while (texts.length > 0 && texts.at(-1)!.end <= offset) texts.pop()
    return offset < (texts.at(-1)?.start ?? script.end)
  })
  if (first === undefined) return []
  return [{ rule: 'crlf', level: 'error', message: message[locale], start: first, end: first }]
}
