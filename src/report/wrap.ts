import { widthOf } from './width.ts'

/** A line may break after a blank, or after a Chinese character together with the punctuation that follows it. */
const PIECE = /[^\s\u4e00-\u9fff]*(?:[\u4e00-\u9fff][，。：；、）”]*)?\s*/g

/** Breaks prose into lines of at most `width` cells. A single piece that is wider keeps a line to itself. */
export function wrap(text: string, width = Infinity): string {
  if (width === Infinity) return text
  return text.replace(/.+/g, (paragraph) => {
    const lines = ['']
    for (const piece of paragraph.match(PIECE) ?? []) {
      const line = lines.pop()!
      if (line !== '' && widthOf(line + piece.trimEnd()) > width) lines.push(line.trimEnd(), piece)
      else lines.push(line + piece)
    }
    return lines.join('\n')
  })
}
