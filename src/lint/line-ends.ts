import type { Script } from '../syntax/nodes/index.ts'
import { walk } from '../syntax/walk.ts'
import { withoutByteOrderMark } from '../text/byte-order-mark.ts'
import type { Locale } from '../text/message.ts'
import type { Span } from '../text/span.ts'
import type { LintFinding } from './rule.ts'

const message = {
  en: 'This line ends in CRLF, and Bash takes the CR as part of the last word. Save the file with LF, and keep it so with "eol=lf" in .gitattributes.',
  zh: '此行以 CRLF 结尾，Bash 会把 CR 当作最后一个词的一部分。请以 LF 保存文件，并在 .gitattributes 中设置“eol=lf”。',
}

const HOLDS_TEXT = new Set(['heredoc', 'single-quoted', 'double-quoted', 'comment'])

/** The first line of code that ends in CRLF. `script` is parsed from `saved` without its CRs, and so is the span. */
export function crlfFinding(saved: string, script: Script, locale: Locale): LintFinding[] {
  if (!saved.includes('\r\n')) return []
  // A CR is data in a string, and harmless in any comment but the shebang.
  const texts: Span[] = []
  walk(script, (node) => {
    if (HOLDS_TEXT.has(node.kind) && node.start > 0)
      texts.push({ start: node.start, end: node.kind === 'comment' ? node.end + 1 : node.end })
  })
  texts.sort((a, b) => b.start - a.start)

  const lineEnds = [...withoutByteOrderMark(saved).matchAll(/\r\n/g)].map(({ index }, removed) => index - removed)
  const first = lineEnds.find((offset) => {
    while (texts.length > 0 && texts.at(-1)!.end <= offset) texts.pop()
    return offset < (texts.at(-1)?.start ?? script.end)
  })
  return first === undefined
    ? []
    : [{ rule: 'crlf', level: 'error', message: message[locale], start: first, end: first }]
}
