import { parse, type ParseOptions } from './parse.ts'
import { walk } from './walk.ts'

/** Whether more lines could complete the source: an interactive shell would prompt for one, and report no error. */
export function isIncomplete(source: string, options?: ParseOptions): boolean {
  const script = parse(source, options)
  if (script.errors.length > 0)
    return script.errors.every(({ code }) => code === 'unclosed' || code === 'unexpected-end')

  const end = source.length - Number(source.endsWith('\n'))
  let backslashes = 0
  while (source[end - backslashes - 1] === '\\') backslashes++
  let isOpen = backslashes % 2 === 1 && script.comments.at(-1)?.end !== end
  walk(script, (node) => {
    isOpen ||= node.kind === 'heredoc' && !node.closed && node.end === source.length
  })
  return isOpen
}
