// The same two jobs for each parser. `commands` takes text and gives every simple command's words, nested ones too.
import { createRequire } from 'node:module'
import * as gitkeel from 'dsh-gitkeel/ast'
import * as unbash from 'unbash'
import { Language, Parser as WebParser } from 'web-tree-sitter'

export interface Contender {
  parse(source: string): unknown
  commands(source: string): string[][]
}

export const ours: Contender = {
  parse: gitkeel.parse,
  commands(source) {
    const found: string[][] = []
    gitkeel.walk(gitkeel.parse(source), (node) => {
      if (node.kind === 'command') found.push(node.words.map((word) => word.text))
    })
    return found
  },
}

export const oursWithoutTree = gitkeel.listCommands

export const fastestPeer: Contender = {
  parse: unbash.parse,
  commands(source) {
    const found: string[][] = []
    const visit = (node: Parameters<typeof unbash.forEachChild>[0]): void => {
      if (node.type === 'Command') {
        const words = node.name ? [node.name.text] : []
        for (const word of node.args) words.push(word.text)
        found.push(words)
      }
      unbash.forEachChild(node, visit)
    }
    visit(unbash.parse(source))
    return found
  },
}

interface StockNode {
  readonly text: string
  readonly namedChildren: readonly StockNode[]
  descendantsOfType(type: string): readonly StockNode[]
}

/** `descendantsOfType` walks inside the runtime, which is much faster than a cursor driven from JavaScript. */
function stock(parse: (source: string) => { rootNode: StockNode; delete?(): void }): Contender {
  return {
    parse: (source) => parse(source).delete?.(),
    commands(source) {
      const tree = parse(source)
      const found = tree.rootNode
        .descendantsOfType('command')
        .map((node) => node.namedChildren.map((word) => word.text))
      tree.delete?.()
      return found
    },
  }
}

/** A stock grammar on both of tree-sitter's runtimes. */
export async function stockParsers(grammar = 'tree-sitter-bash'): Promise<{ web: Contender; native: Contender }> {
  const require = createRequire(import.meta.url)
  await WebParser.init()
  const web = new WebParser().setLanguage(await Language.load(require.resolve(`${grammar}/${grammar}.wasm`)))
  const native = new (createRequire(new URL('native/', import.meta.url))('tree-sitter'))()
  native.setLanguage((await import(`${grammar}/bindings/node/index.js`)).default)
  return { web: stock((source) => web.parse(source)!), native: stock((source) => native.parse(source)) }
}
