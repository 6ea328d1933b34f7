// Finds the function or class around a line by indentation, which works in nearly any language.

const MAX_HEADERS = 3
const MAX_HEADER_LENGTH = 300

/** The end of a signature that spans lines, or a brace on a line of its own. The header is above it, as deep. */
const CONTINUATION = /^\s*([)\]>]|\{\s*$)/
/** Comments, preprocessor lines and labels, whose indentation says nothing of the blocks around them. */
const ASIDE = /^\s*($|\/[/*]|\*|#|--|\w+:\s*$)/
const CONTROL_FLOW =
  /^\s*(\}|(if|else|elif|elsif|for|foreach|while|do|switch|case|when|try|catch|except|finally|with)\b)/

const indentOf = (line: string): number => line.length - line.trimStart().length

/** The indexes, from `start` up to `end`, of the lines that open the definitions around `line`, which stands at `end`. */
export function enclosingHeaders(lines: readonly string[], start: number, end: number, line: string): number[] {
  const headers: number[] = []
  let depth = ASIDE.test(line) ? Infinity : indentOf(line)
  for (let index = end - 1; index >= start && depth > 0 && headers.length < MAX_HEADERS; index--) {
    const text = lines[index]!
    if (indentOf(text) >= depth || ASIDE.test(text)) continue
    const continues = CONTINUATION.test(text)
    depth = indentOf(text) + Number(continues)
    if (!continues && !CONTROL_FLOW.test(text) && text.length <= MAX_HEADER_LENGTH) headers.unshift(index)
  }
  return headers
}
