// Rewrites tree-sitter's table for wasm/machine.h, which never backtracks. The result describes the same parser, in a
// fraction of the space and with about half the steps.
import { type Action, END, type Parser, START_STATE } from './read-parser.ts'
import { type RowEntry, type Range, shareRows } from './share-rows.ts'

type Reduction = Extract<Action, { type: 'reduce' }>

/** Actions are 16 bits: a state to shift to, or a rule's number plus one of these. */
export const SHIFT_AND_REDUCE = 0x4000
export const REDUCE = 0x8000
export const ACCEPT = 0xffff
/** Stands for a state's usual reduction, so that states which differ only in that have equal entries. */
export const OTHERWISE = 0xfffe

export interface PackedState {
  readonly base: Range
  readonly changes: Range
  /** The action that `OTHERWISE` stands for in its entries. */
  readonly otherwise: number
  readonly context: number
  readonly repeatsWords: boolean
}

export interface Tables {
  readonly states: readonly PackedState[]
  /** The states before this one lie between complete lines, or between the parts of a heredoc. */
  readonly checkpoints: number
  readonly heredocState: number
  readonly rules: readonly { symbol: string; column: number; length: number }[]
  /** Each distinct set of tokens that a state accepts. */
  readonly contexts: readonly (readonly string[])[]
  /** The columns are the tokens, the end, one for no token, and then the rules' symbols. */
  readonly columns: number
  readonly entries: readonly RowEntry[]
}

export function packTables({ states, tokens }: Parser, isNode: (symbol: string) => boolean): Tables {
  const stateNumbers = numbering<number>()
  const ruleNumbers = numbering<Reduction>()
  const contextNumbers = numbering<string[]>()
  const columns = numbering<string>()
  for (const symbol of [...tokens, END, 'none']) columns.of(symbol)

  const actionsOf = (state: number) => [...states[state]!.actions].filter(([, action]) => action.type !== 'extra')

  /** The one thing that a state can do, whatever comes next. The parser then need not wait for the next token. */
  function forcedReduction(state: number): Reduction | undefined {
    const [first, ...rest] = actionsOf(state).map(([, action]) => action)
    const isForced = first?.type === 'reduce' && rest.every((other) => JSON.stringify(other) === JSON.stringify(first))
    return isForced && first.symbol !== 'sym_program' ? first : undefined
  }

  /** The action that leads `from` one state `to` another. A reduction that only renames a symbol is skipped. */
  function transition(from: number, to: number): number {
    const rule = forcedReduction(to)
    if (!rule) return stateNumbers.of(to)
    const onlyRenames = rule.length === 1 && !isNode(rule.symbol)
    return onlyRenames
      ? transition(from, states[from]!.gotos.get(rule.symbol)!)
      : SHIFT_AND_REDUCE + ruleNumbers.of(rule)
  }

  function encode(state: number, action: Action): number {
    if (action.type === 'shift') return transition(state, action.state)
    return action.type === 'reduce' && action.symbol !== 'sym_program' ? REDUCE + ruleNumbers.of(action) : ACCEPT
  }

  /** Is this the state after a command's name, where no word is a keyword and each one only extends the call? */
  function repeatsWords(state: number): boolean {
    const { actions } = states[state]!
    const shift = actions.get('sym_word')
    const rule = shift?.type === 'shift' ? forcedReduction(shift.state) : undefined
    return rule?.symbol === 'sym__call' && rule.length === 2 && !actions.has('sym_variable_name')
  }

  const { state: heredocStart } = states[START_STATE]!.actions.get('sym__heredoc_entry') as { state: number }
  for (const start of [START_STATE, heredocStart]) {
    stateNumbers.of(start)
    for (const [symbol, next] of states[start]!.gotos) if (symbol.startsWith('aux_sym_program')) stateNumbers.of(next)
  }
  const checkpoints = stateNumbers.items.length

  const packed: (Omit<PackedState, 'base' | 'changes'> & {
    actions: RowEntry[]
    gotos: (readonly [string, number])[]
  })[] = []
  // Numbering a state adds it to this list, so the loop visits exactly the states that are still reachable.
  for (const state of stateNumbers.items) {
    const accepted = actionsOf(state)
    const actions = accepted.map(([token, action]): RowEntry => [columns.of(token), encode(state, action)])
    const otherwise = actions.find(([, action]) => action >= REDUCE)?.[1] ?? ACCEPT
    const gotos = [...states[state]!.gotos].filter(([symbol]) => symbol !== 'sym_program')
    packed.push({
      actions: actions.map(([column, action]) => [column, action === otherwise ? OTHERWISE : action]),
      gotos: gotos.map(([symbol, next]) => [symbol, transition(state, next)] as const),
      otherwise,
      context: contextNumbers.of(accepted.map(([token]) => token).toSorted()),
      repeatsWords: repeatsWords(state),
    })
  }

  // No rule is left to produce the symbols that were only ever renamed.
  const produced = new Set(ruleNumbers.items.map(({ symbol }) => symbol))
  const { entries, rows } = shareRows(
    packed.map(({ actions, gotos }) => [
      ...actions,
      ...gotos
        .filter(([symbol]) => produced.has(symbol))
        .map(([symbol, action]): RowEntry => [columns.of(symbol), action]),
    ]),
  )
  return {
    states: rows.map((row, at) => ({ ...packed[at]!, ...row })),
    checkpoints,
    heredocState: stateNumbers.of(heredocStart),
    rules: ruleNumbers.items.map(({ symbol, length }) => ({ symbol, length, column: columns.of(symbol) })),
    contexts: contextNumbers.items,
    columns: columns.items.length,
    entries,
  }
}

/** Numbers equal values alike, in the order they are first met. */
function numbering<Item>() {
  const numbers = new Map<string, number>()
  const items: Item[] = []
  const of = (item: Item): number => {
    const key = JSON.stringify(item)
    if (!numbers.has(key)) numbers.set(key, items.push(item) - 1)
    return numbers.get(key)!
  }
  return { items, of }
}
