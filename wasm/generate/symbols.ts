import * as lexicon from '../../grammar/lexicon.js'
import { END, type Parser } from './read-parser.ts'

/** Records that leave no value on the stack: the grammar's extras, and what wasm/core.c writes for an error. */
// oxfmt-ignore
const SIDE_RECORDS = [
  'comment', 'heredoc_body', 'quoted_heredoc_body', 'heredoc_end',
  'open_construct', 'unexpected', 'unclosed_quote', 'past_limit', 'skipped',
]

/** The names and numbers that the C and the TypeScript must agree on. */
export function symbolsOf({ names, tokens }: Parser) {
  const nodes = [...names].filter(([symbol, name]) => symbol.startsWith('sym_') && /^[a-z]/.test(name))
  const tokenKinds = new Set(nodes.filter(([symbol]) => tokens.includes(symbol)).map(([, name]) => name))
  const ruleKinds = new Set(nodes.filter(([symbol]) => !tokens.includes(symbol)).map(([, name]) => name))
  const mixed = [...ruleKinds].find((name) => tokenKinds.has(name))
  if (mixed) throw new Error(`"${mixed}" names both a token and a rule, but their records differ.`)
  // Kind 0 leaves no record. Each group is a range, and the operators follow them all.
  const kinds = [...new Set(['none', ...SIDE_RECORDS, ...tokenKinds, ...ruleKinds])]

  /** A token's symbol, from its spelling or its name in the grammar. */
  const symbolOf = (token: string): string => {
    const symbol = tokens.find((id) => id === `sym_${token}` || (id.startsWith('anon_') && names.get(id) === token))
    if (!symbol) throw new Error(`The grammar has no token ${token}`)
    return symbol
  }

  return {
    kinds,
    firstRuleKind: kinds.length - ruleKinds.size,
    symbolOf,
    spellingOf: (token: string): string => names.get(symbolOf(token))!,
    constantOf: (symbol: string): string =>
      symbol === END ? 'TOKEN_END' : `TOKEN_${symbol.replace(/^(anon_)?sym_+/, '').toUpperCase()}`,
    kindOf(symbol: string): number {
      const name = names.get(symbol)!
      if (symbol.startsWith('sym_')) return Math.max(0, kinds.indexOf(name))
      return lexicon.operators.includes(name) ? kinds.length + lexicon.operators.indexOf(name) : 0
    },
  }
}

export type Symbols = ReturnType<typeof symbolsOf>
