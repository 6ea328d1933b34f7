// jsonc-parser's own `modify` reformats the lines it touches and deletes the comments beside what it removes.
// These edits change no byte but their own, so that uninstalling gives back the file as it was.
import { applyEdits, createScanner, type Edit, type Node } from 'jsonc-parser'

const endOf = (node: Node): number => node.offset + node.length

/** Adds `value` at the end of an array, or under `key` at the end of an object, in the file's own layout. */
export function append(text: string, container: Node, key: string | undefined, value: unknown): string {
  const eol = text.includes('\r\n') ? '\r\n' : '\n'
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
  const last = container.children?.at(-1)
  const outer = indentAt(text, container.offset)
  const onOneLine = !text.slice(container.offset, endOf(container)).includes('\n')

  const name = key === undefined ? '' : `${JSON.stringify(key)}: `
  const entry =
    onOneLine && last
      ? ` ${name}${JSON.stringify(value)}`
      : `\n${name}${JSON.stringify(value, null, step)}`.replaceAll('\n', eol + outer + step)
  const closer = onOneLine && !last ? eol + outer : ''

  // The entry goes after any comment that trails the last member, and the comma before it.
  const offset = text.slice(0, endOf(container) - 1).trimEnd().length
  const endsInComma = last && commaAfter(text, last) !== undefined
  const comma = last && !endsInComma ? [{ offset: endOf(last), length: 0, content: ',' }] : []
  return applyEdits(text, [...comma, { offset, length: 0, content: entry + (endsInComma ? ',' : '') + closer }])
}

/** Takes an array's item or an object's property out, with one comma and no comment. */
export function remove(text: string, member: Node): string {
  const container = member.parent!
  const siblings = container.children!
  const previous = siblings[siblings.indexOf(member) - 1]
  const comma = commaAfter(text, member) ?? (previous && commaAfter(text, previous))

  const before = text.slice(0, member.offset).trimEnd()
  const after = text.slice(endOf(member), endOf(container) - 1)
  // Without its line break, a comment before the member would swallow whatever follows it on the same line.
  const keepsLineBreak = /\/\/.*$/.test(before.slice(before.lastIndexOf('\n') + 1)) && !/^,?[ \t]*\r?\n/.test(after)
  const start = keepsLineBreak ? member.offset : before.length
  const emptied = before.length === container.offset + 1 && after.trim() === ''

  const edits: Edit[] = [{ offset: start, length: endOf(member) - start + (emptied ? after.length : 0), content: '' }]
  if (comma !== undefined) edits.push({ offset: comma, length: 1, content: '' })
  return applyEdits(text, edits)
}

export const replace = (text: string, node: Node, value: unknown): string =>
  applyEdits(text, [{ offset: node.offset, length: node.length, content: JSON.stringify(value) }])

/** The value of a key. Of two equal keys the last counts, as it does for `JSON.parse`. */
export function member(object: Node | undefined, key: string): Node | undefined {
  if (object?.type !== 'object') return undefined
  return object.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1]
}

export function holdsComment(text: string, node: Node): boolean {
  const scanner = createScanner(text, false)
  for (scanner.setPosition(node.offset); scanner.getPosition() < endOf(node);) {
    scanner.scan()
    if (text[scanner.getTokenOffset()] === '/') return true
  }
  return false
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true)
  scanner.setPosition(endOf(node))
  scanner.scan()
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined
}

const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))![0]
