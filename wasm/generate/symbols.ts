import * as lexicon from '../../grammar/lexicon.js'
import { END, type Parser } from './read-parser.ts'

/** Records that wasm/core.c writes for an error, beside those for the grammar's nodes. */
const ERROR_KINDS = ['open_construct', 'unexpected', 'unclosed_quote', 'past_limit', 'skipped']

/** The names and numbers that the C and the TypeScript must agree on. */
export function symbolsOf({ names, tokens }: Parser) {
  const nodeNames = [...names].filter(([symbol, name]) => symbol.startsWith('sym_') && /^[a-z]/.test(name))
  // Kind 0 leaves no record. Operators come last, so that one table gives the spelling of them all.
  const kinds = ['none', ...ERROR_KINDS, ...new Set(nodeNames.map(([, name]) => name))]

  /** A token's symbol, from its spelling or its name in the grammar. */
  const symbolOf = (token: string): string => {
    const symbol = tokens.find((id) => id === `sym_${token}` || (id.startsWith('anon_') && names.get(id) === token))
    if (!symbol) throw new Error(`The grammar has no token ${token}`)
    return symbol
  }

  return {
    kinds,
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
