// Reads the parse table out of the parser.c that the pinned tree-sitter writes.

export type Action =
  | { readonly type: 'shift'; readonly state: number }
  | { readonly type: 'reduce'; readonly symbol: string; readonly length: number }
  | { readonly type: 'extra' }

export interface State {
  /** By token, each named by its C identifier. */
  readonly actions: Map<string, Action>
  /** By rule. */
  readonly gotos: Map<string, number>
}

export interface Parser {
  readonly states: readonly State[]
  /** The scanner's tokens, in the order of the grammar's `externals`. */
  readonly tokens: readonly string[]
  /** The public name of each symbol. */
  readonly names: ReadonlyMap<string, string>
}

export const END = 'ts_builtin_sym_end'
export const START_STATE = 1

export function readParser(source: string): Parser {
  const table = (name: string): string => {
    const body = new RegExp(`^static const [^\\n]*\\b${name}\\[[^\\n]*\\n([^]*?)^};`, 'm').exec(source)?.[1]
    if (body === undefined) throw new Error(`parser.c has no ${name}`)
    return body
  }
  if (table('ts_alias_sequences').includes('sym')) {
    throw new Error('A symbol has two names. Give each the same alias wherever it is used.')
  }

  const actions = new Map(matches(table('ts_parse_actions'), /\[(\d+)\] = .*?}},(.*)/g).map(readActionEntry))
  const states: State[] = []
  const add = (state: number, symbol: string, type: string, value: string): void => {
    const { actions: byToken, gotos } = (states[state] ??= { actions: new Map(), gotos: new Map() })
    const action = actions.get(Number(value))
    if (type === 'STATE') gotos.set(symbol, Number(value))
    else if (action) byToken.set(symbol, action)
  }

  for (const [state, row] of matches(table('ts_parse_table'), /\[STATE\((\d+)\)\] = {([^}]*)}/g)) {
    for (const [symbol, type, value] of matches(row, /\[(\w+)\] = (\w+)\((\d+)\)/g)) add(+state, symbol, type, value)
  }
  // The small rows follow the large ones, and group their symbols by value.
  for (const row of table('ts_small_parse_table')
    .split(/^ {2}\[\d+\] = \d+,/m)
    .slice(1)) {
    const state = states.length
    for (const [type, value, symbols] of matches(row, /(\w+)\((\d+)\), \d+,((?:\n {6}\w+,)+)/g)) {
      for (const [symbol] of matches(symbols, /(\w+)/g)) add(state, symbol, type, value)
    }
  }

  return {
    states,
    tokens: matches(table('ts_external_scanner_symbol_map'), /= (\w+)/g).map(([symbol]) => symbol),
    names: new Map(
      matches(table('ts_symbol_names'), /\[(\w+)\] = (".*"),/g).map(([id, name]) => [
        id,
        JSON.parse(name.replaceAll('\\?', '?')),
      ]),
    ),
  }
}

type Groups = [string, string, string]

const matches = (text: string, pattern: RegExp): Groups[] =>
  [...text.matchAll(pattern)].map((match) => match.slice(1) as Groups)

function readActionEntry([index, text]: Groups): [number, Action | undefined] {
  // A repeat gives a reduction and a "repetition" shift in one entry. Either leads to the same tree.
  const [action, rival] = matches(text, /(\w+)\((.*?)\)/g).filter(([type]) => type !== 'SHIFT_REPEAT')
  if (rival) throw new Error(`The grammar has a conflict: ${text}`)
  const [first = '', second] = action?.[1].split(', ') ?? []
  switch (action?.[0]) {
    case 'SHIFT':
      return [+index, { type: 'shift', state: Number(first) }]
    case 'REDUCE':
      return [+index, { type: 'reduce', symbol: first, length: Number(second) }]
    case 'SHIFT_EXTRA':
      return [+index, { type: 'extra' }]
    default:
      return [+index, undefined]
  }
}
