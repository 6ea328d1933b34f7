import { locator } from '../text/position.ts'
import type { Snippet } from './rule.ts'

const WAIVER = /(?<=^|\s)#[ \t]*gitkeel-ignore[ \t]+([\w-]+(?:[ \t]*,[ \t]*[\w-]+)*)/g
const COMMENT_LINE = /^\s*#/

/**
 * Reads `# gitkeel-ignore RULE` comments. One covers its own line, or the next line of code when it stands alone; lines
 * joined by a backslash count as one, since no comment can stand between them.
 */
export function waiversIn(text: string, snippets: readonly Snippet[]): (rule: string, offset: number) => boolean {
  const written = [...text.matchAll(WAIVER)]
  if (written.length === 0) return () => false

  const joined = text.replaceAll('\\\n', '  ')
  const locate = locator(joined)
  // For each line, the next line at or after it that holds code.
  const nextCode: number[] = []
  for (const [index, line] of [...joined.split('\n').entries()].reverse())
    nextCode[index + 1] = COMMENT_LINE.test(line) ? (nextCode[index + 2] ?? 0) : index + 1

  const isComment = commentsIn(text, snippets)
  const waived = new Set(
    written
      .filter(({ index }) => isComment(index))
      .flatMap(({ 1: rules, index }) =>
        rules!.split(/\s*,\s*/).map((rule) => `${nextCode[locate(index).line]} ${rule}`),
      ),
  )
  return (rule, offset) => waived.has(`${locate(offset).line} ${rule}`)
}

/** Within shell code the parser knows a comment from a string. Around it, a `#` after a blank is YAML's comment. */
function commentsIn(text: string, snippets: readonly Snippet[]): (offset: number) => boolean {
  const isData = new Uint8Array(text.length)
  for (const { source, script, fileOffset } of snippets) {
    isData.fill(1, fileOffset(0), fileOffset(source.length))
    for (const { start } of script.comments) isData[fileOffset(start)] = 0
  }
  return (offset) => isData[offset] === 0
}
