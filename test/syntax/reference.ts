// The same text through the LR core and through tree-sitter's own runtime, as comparable lists of nodes.
import { fileURLToPath } from 'node:url'
import { Language, type Node, Parser } from 'web-tree-sitter'
import { RECORD_SIZE, theCore } from '../../src/syntax/core.ts'
import { Entry, Kind } from '../../src/syntax/kinds.generated.ts'
import '../../src/syntax/load-node.ts'

await Parser.init()
export const language = await Language.load(fileURLToPath(new URL('../../wasm/tree-sitter-bash.wasm', import.meta.url)))
export const treeSitter = new Parser().setLanguage(language)

const EXTRAS = ['comment', 'heredoc_body', 'quoted_heredoc_body', 'heredoc_end']
const NAMES = Object.keys(Kind)
  .filter((key) => /^[A-Z]/.test(key))
  .map((key) => key.replace(/(?!^)[A-Z]/g, '_$&').toLowerCase())

/** Named nodes in post-order, each with its number of named children, which fixes the shape. Extras are listed apart. */
interface Listing {
  readonly nodes: string[]
  readonly extras: string[]
}

export function listByCore(source: string): Listing {
  const listing: Listing = { nodes: [], extras: [] }
  const areNamed: boolean[] = []
  const core = theCore()
  core.flags = 0
  for (let batch = core.start(source, 0, Entry.Script); ; batch = core.resume()) {
    for (let at = 0; at < Math.abs(batch) * RECORD_SIZE; at += RECORD_SIZE) {
      const [kind = 0, start, end, detail = 0] = core.records.subarray(at, at + RECORD_SIZE)
      const name = NAMES[kind]!
      if (kind >= Kind.FirstOperator) areNamed.push(false)
      else if (EXTRAS.includes(name)) listing.extras.push(`${name} ${start}-${end}`)
      else {
        const children = kind >= Kind.FirstRule ? areNamed.splice(areNamed.length - detail) : []
        listing.nodes.push(`${name} ${start}-${end} (${children.filter(Boolean).length})`)
        areNamed.push(true)
      }
    }
    if (batch >= 0) return listing
  }
}

/** `undefined` when tree-sitter finds a syntax error. */
export function listByTreeSitter(source: string): Listing | undefined {
  const listing: Listing = { nodes: [], extras: [] }
  const list = (node: Node): void => {
    const children = node.namedChildren
    children.forEach(list)
    const place = `${node.type} ${node.startIndex}-${node.endIndex}`
    if (node.isExtra) listing.extras.push(place)
    else listing.nodes.push(`${place} (${children.filter((child) => !child.isExtra).length})`)
  }
  const tree = treeSitter.parse(source)!
  const { hasError, namedChildren } = tree.rootNode
  if (!hasError) namedChildren.forEach(list)
  tree.delete()
  return hasError ? undefined : listing
}
