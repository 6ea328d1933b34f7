// Rewrites tree-sitter's table for wasm/core.c, which never backtracks. The tables describe the same parser, in a
// fifth of the space and with about half the steps.
import { END, type Action, type Parser, START_STATE } from './read-parser.ts'

type Reduction = Extract<Action, { type: 'reduce' }>

/** A state's number, or a rule's number plus `FIRST_RULE`. As an action, a target means "shift, then go there". */
type Target = number
export const FIRST_RULE = 0x4000
/** Marks an action that leaves the token where it is. */
export const REDUCE_FIRST = 0x8000
export const ACCEPT = 0xffff

export interface Tables {
  readonly states: readonly { actions: number; gotos: number; otherwise: number; context: number }[]
  /** The states before this one lie between complete lines, or between the parts of a heredoc. */
  readonly checkpoints: number
  readonly heredocState: number
  readonly rules: readonly { symbol: string; column: number; length: number }[]
  /** Each distinct set of tokens that a state accepts. */
  readonly contexts: readonly (readonly string[])[]
  readonly actions: Comb
  readonly gotos: Comb
}

/** Sparse rows laid over one another. `columns` tells a row's own entries from its neighbours'. */
interface Comb {
  readonly values: number[]
  readonly columns: number[]
}

export function packTables({ states, tokens }: Parser, isNode: (symbol: string) => boolean): Tables {
  const columns = [...tokens, END]
  const stateNumbers = numbering<number>()
  const ruleNumbers = numbering<Reduction>()
  const gotoColumns = numbering<string>()
  const contextNumbers = numbering<string[]>()

  const ownActions = (state: number) => [...states[state]!.actions].filter(([, action]) => action.type !== 'extra')
  const ruleTarget = (rule: Reduction): Target => FIRST_RULE + ruleNumbers.of(rule)

  /** Skips the states that can only reduce, and altogether those reductions that only rename one symbol. */
  function target(from: number, to: number): Target {
    const [first, ...rest] = ownActions(to).map(([, action]) => action)
    const isForced =
      first?.type === 'reduce' && first.symbol !== 'sym_program' && rest.every((other) => same(first, other))
    if (!isForced) return stateNumbers.of(to)
    const onlyRenames = first.length === 1 && !isNode(first.symbol)
    return onlyRenames ? target(from, states[from]!.gotos.get(first.symbol)!) : ruleTarget(first)
  }

  function encode(state: number, action: Action): number {
    if (action.type === 'shift') return target(state, action.state)
    if (action.type === 'extra' || action.symbol === 'sym_program') return ACCEPT
    return REDUCE_FIRST | ruleTarget(action)
  }

  const { state: heredocStart } = states[START_STATE]!.actions.get('sym__heredoc_entry') as { state: number }
  const repeatsAfter = (state: number) =>
    [...states[state]!.gotos].filter(([symbol]) => symbol.startsWith('aux_sym_program')).map(([, next]) => next)
  for (const start of [START_STATE, heredocStart]) [start, ...repeatsAfter(start)].forEach(stateNumbers.of)
  const checkpoints = stateNumbers.items.length

  const actionRows: Row[] = []
  const gotoRows: Row[] = []
  const details = []
  // Numbering a target adds it to the list, so this visits exactly the states that are still reachable.
  for (const state of stateNumbers.items) {
    const entries = ownActions(state).filter(([token]) => columns.includes(token))
    const row = entries.map(([token, action]): Entry => [columns.indexOf(token), encode(state, action)])
    const otherwise = row.find(([, action]) => action & REDUCE_FIRST)?.[1] ?? ACCEPT
    const gotos = [...states[state]!.gotos].filter(([symbol]) => symbol !== 'sym_program')
    actionRows.push(row.filter(([, action]) => action !== otherwise))
    gotoRows.push(gotos.map(([symbol, next]) => [gotoColumns.of(symbol), target(state, next)]))
    details.push({ otherwise, context: contextNumbers.of(entries.map(([token]) => token).toSorted()) })
  }

  const actions = overlay(actionRows, columns.length)
  const gotos = overlay(gotoRows, 0)
  return {
    states: details.map((state, at) => ({ ...state, actions: actions.offsets[at]!, gotos: gotos.offsets[at]! })),
    checkpoints,
    heredocState: stateNumbers.of(heredocStart),
    rules: ruleNumbers.items.map(({ symbol, length }) => ({ symbol, length, column: gotoColumns.of(symbol) })),
    contexts: contextNumbers.items,
    actions,
    gotos,
  }
}

const same = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other)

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

type Entry = readonly [column: number, value: number]
type Row = readonly Entry[]

const NO_COLUMN = 0xff

/** Gives each distinct row the first offset, shared with no other, at which its entries fall on free slots. */
function overlay(rows: readonly Row[], width: number): Comb & { offsets: number[] } {
  const distinct = numbering<Row>()
  const numbers = rows.map((row) => distinct.of(row.toSorted(([a], [b]) => a - b)))
  const slots: Entry[] = []
  const offsetOf = new Map<Row, number>()
  const taken = new Set<number>()
  for (const row of distinct.items.toSorted((a, b) => b.length - a.length)) {
    let offset = 0
    while (taken.has(offset) || row.some(([column]) => slots[offset + column])) offset++
    for (const entry of row) slots[offset + entry[0]] = entry
    taken.add(offset)
    offsetOf.set(row, offset)
  }
  const length = Math.max(slots.length, Math.max(...taken) + width)
  return {
    offsets: numbers.map((number) => offsetOf.get(distinct.items[number]!)!),
    columns: Array.from({ length }, (_, at) => slots[at]?.[0] ?? NO_COLUMN),
    values: Array.from({ length }, (_, at) => slots[at]?.[1] ?? 0),
  }
}
