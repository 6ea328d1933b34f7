import type { Span } from '../text/span.ts'

const WAIVER = /(?<=^|\s)#[ \t]*gitkeel-ignore[ \t]+([\w-]+(?:[ \t]*,[ \t]*[\w-]+)*)/g

/**
 * Reads `# gitkeel-ignore RULE` comments. One covers its own line, or the next when it stands alone; lines joined by
 * a backslash count as one, since no comment can stand between them. `isData` tells such text in a string from a comment.
 */
export function waiversIn(
  text: string,
  isData: (offset: number) => boolean,
): (rule: string, offset: number) => boolean {
  const waivers = [...text.matchAll(WAIVER)]
    .filter(({ index }) => !isData(index))
    .map(({ 1: rules, index }) => {
      const line = lineAround(text, index)
      const standsAlone = text.slice(line.start, index).trim() === ''
      return { rules: rules!.split(/\s*,\s*/), ...(standsAlone ? lineAround(text, nextCode(text, line.end)) : line) }
    })
  return (rule, offset) =>
    waivers.some(({ rules, start, end }) => start <= offset && offset <= end && rules.includes(rule))
}

/** Skips the line break at `offset`, and any further comment lines. */
function nextCode(text: string, offset: number): number {
  const comments = /\n(?:[ \t]*#.*\n)*/y
  comments.lastIndex = offset
  return offset + (comments.exec(text)?.[0].length ?? 0)
}

function lineAround(text: string, offset: number): Span {
  const isBreak = (at: number): boolean => text[at] === '\n' && text[at - 1] !== '\\'
  let start = offset
  let end = offset
  while (start > 0 && !isBreak(start - 1)) start--
  while (end < text.length && !isBreak(end)) end++
  return { start, end }
}
