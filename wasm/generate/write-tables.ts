import * as lexicon from '../../grammar/lexicon.js'
import { ACCEPT, OTHERWISE, REDUCE, SHIFT_AND_REDUCE, type Tables } from './pack-tables.ts'
import type { Parser } from './read-parser.ts'
import type { Symbols } from './symbols.ts'

/** What a text that is given to the core can be. */
const ENTRIES = ['Script', 'Backquoted', 'Heredoc']
/** The options of a parse, one bit each. */
const FLAGS = ['Zsh', 'Strict']

const list = <Item>(items: readonly Item[], write: (item: Item) => string | number = String): string =>
  `{${items.map(write).join(',')}}`

/** The data that wasm/core.c runs on. wasm/table-types.h declares its shapes. */
export function tablesHeader({ tokens }: Parser, tables: Tables, symbols: Symbols): string {
  const { kinds, firstRuleKind, kindOf, symbolOf, constantOf } = symbols
  const expectationOf = (context: readonly string[]): number =>
    lexicon.expectations.findIndex(({ accepts }) => accepts.every((token) => context.includes(symbolOf(token))))

  return `#pragma once
#include "table-types.h"

enum { PACKED_SHIFT_AND_REDUCE = ${SHIFT_AND_REDUCE}, PACKED_REDUCE = ${REDUCE}, PACKED_ACCEPT = ${ACCEPT} };
enum { PACKED_OTHERWISE = ${OTHERWISE} };
enum { SCRIPT_STATE = 0, HEREDOC_STATE = ${tables.heredocState}, CHECKPOINT_STATES = ${tables.checkpoints} };
typedef enum ${list(ENTRIES, (entry) => entry.toUpperCase())} Entry;
enum ${list([...FLAGS.entries()], ([bit, flag]) => `FLAG_${flag.toUpperCase()} = ${1 << bit}`)};
typedef uint32_t Flags;
enum { STATE_COUNT = ${tables.states.length}, COLUMN_COUNT = ${tables.columns}, PAIR_COUNT = ${lexicon.pairs.length} };
enum ${list(kinds, (kind) => `KIND_${kind.toUpperCase()}`)};
enum { FIRST_RULE_KIND = ${firstRuleKind}, FIRST_OPERATOR_KIND = ${kinds.length} };

static const PackedState PACKED_STATES[] = ${list(tables.states, (state) => list([list(state.base), list(state.changes), state.otherwise, state.context, +state.repeatsWords]))};
static const Rule RULES[] = ${list(tables.rules, (rule) => list([rule.length, kindOf(rule.symbol), rule.column]))};
static const uint16_t ENTRY_COLUMNS[] = ${list(tables.entries, ([column]) => column)};
static const uint16_t ENTRY_ACTIONS[] = ${list(tables.entries, ([, action]) => action)};
static const uint8_t TOKEN_KINDS[TOKEN_NONE] = ${list(tokens, kindOf)};
static const bool ACCEPTED[][TOKEN_NONE + 1] = ${list(tables.contexts, (context) => list(context, (token) => `[${constantOf(token)}]=1`))};
static const uint8_t EXPECTATIONS[] = ${list(tables.contexts, expectationOf)};
static const Pair PAIRS[] = ${list(lexicon.pairs, (pair) => list([pair.opener, pair.closer].map(symbolOf), constantOf))};
`
}

/** What src/syntax needs to read the core's records. */
export function kindsModule({ kinds, firstRuleKind, spellingOf }: Symbols): string {
  const pascalCase = (name: string): string => name.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase())
  const pairs = lexicon.pairs.map(({ opener, closer }) => [spellingOf(opener), spellingOf(closer)])

  return `// Written by \`npm run build:wasm\` from the grammar. Do not edit.

/** What a text that is given to the core is. */
export const enum Entry { ${ENTRIES.join(', ')} }

export const enum Flag { ${FLAGS.map((flag, bit) => `${flag} = ${1 << bit}`).join(', ')} }

export const enum Kind {
  ${kinds.map(pascalCase).join(',\n  ')},
  FirstOperator,
  FirstRule = ${pascalCase(kinds[firstRuleKind]!)},
}

/** By kind, counted from \`Kind.FirstOperator\`. */
export const OPERATORS: readonly string[] = ${JSON.stringify(lexicon.operators)}

export const EXPECTATIONS: readonly string[] = ${JSON.stringify(lexicon.expectations.map(({ description }) => description))}

export const PAIRS: readonly (readonly [opener: string, closer: string])[] = ${JSON.stringify(pairs)}
`
}
