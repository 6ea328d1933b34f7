// A Markdown document as a flat list of what a reader of rules cares about.
import { lexer, type MarkedToken, type Token } from 'marked'
import { withoutByteOrderMark } from '../../text/line-ends.ts'

export type Block =
  | { readonly kind: 'heading'; readonly level: number; readonly text: string }
  | { readonly kind: 'item' | 'prose' | 'code'; readonly text: string }

/** Markdown takes neither for a space: that of text copied from a web page, and that of Chinese input after a marker. */
const ODD_SPACES = /\u00A0|(?<=[-*+#.])\u3000/g

/** One block for each heading, list item and line of prose or code. Comments are left out. */
export const outlineOf = (markdown: string): Block[] =>
  blocksOf(lexer(withoutByteOrderMark(markdown).replace(ODD_SPACES, ' ')))

const lineBlocks = (kind: 'prose' | 'code', text: string): Block[] =>
  text.split('\n').flatMap((line) => (line.trim() === '' ? [] : [{ kind, text: line.trim() }]))

function blocksOf(tokens: readonly Token[]): Block[] {
  return (tokens as MarkedToken[]).flatMap((token): Block[] => {
    switch (token.type) {
      case 'heading':
        return token.text.split('\n').map((text) => ({ kind: 'heading', level: token.depth, text }))
      case 'list':
        return token.items.flatMap((item) => itemBlocks(blocksOf(item.tokens)))
      case 'blockquote':
        return blocksOf(token.tokens)
      case 'code':
        return lineBlocks('code', token.text)
      case 'paragraph':
      case 'text':
      case 'table':
        return lineBlocks('prose', token.raw)
      case 'html':
        return lineBlocks('prose', token.raw.replace(/<!--.*?(-->|$)|<[^<>]*>/gs, ''))
      default:
        return []
    }
  })
}

/** An item is its first line. Markdown also counts the lines right below it in, though their author may have moved on. */
function itemBlocks([first, ...rest]: Block[]): Block[] {
  if (!first) return []
  const titlesSublist = rest[0]?.kind === 'item' && /(:|：|[^/*]\*\*)$/.test(first.text)
  return [titlesSublist || first.kind === 'code' ? first : { kind: 'item', text: first.text }, ...rest]
}
