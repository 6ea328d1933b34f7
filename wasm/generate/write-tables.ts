import * as lexicon from '../../grammar/lexicon.js'
import { ACCEPT, FIRST_RULE, REDUCE_FIRST, type Tables } from './pack-tables.ts'
import type { Parser } from './read-parser.ts'
import type { Symbols } from './symbols.ts'

const list = <Item>(items: readonly Item[], write: (item: Item) => string | number = String): string =>
  `{${items.map(write).join(',')}}`

/** The data that wasm/core.c runs on. wasm/table-types.h declares its shapes. */
export function tablesHeader({ tokens }: Parser, tables: Tables, symbols: Symbols): string {
  const { kinds, kindOf, symbolOf, constantOf } = symbols
  const expectationOf = (context: readonly string[]): number =>
    lexicon.expectations.findIndex(({ accepts }) => accepts.every((token) => context.includes(symbolOf(token))))

  return `#pragma once
#include "table-types.h"

enum { FIRST_RULE = ${FIRST_RULE}, REDUCE_FIRST = ${REDUCE_FIRST}, ACCEPT = ${ACCEPT} };
enum { SCRIPT_STATE = 0, HEREDOC_STATE = ${tables.heredocState}, CHECKPOINT_STATES = ${tables.checkpoints} };
enum { CONTEXT_COUNT = ${tables.contexts.length}, PAIR_COUNT = ${lexicon.pairs.length} };
enum ${list(kinds, (kind) => `KIND_${kind.toUpperCase()}`)};

static const State STATES[] = ${list(tables.states, (state) => list([state.actions, state.gotos, state.otherwise, state.context]))};
static const Rule RULES[] = ${list(tables.rules, (rule) => list([rule.length, rule.column, kindOf(rule.symbol)]))};
static const uint16_t ACTIONS[] = ${list(tables.actions.values)};
static const uint8_t ACTION_TOKENS[] = ${list(tables.actions.columns)};
static const uint16_t GOTOS[] = ${list(tables.gotos.values)};
static const uint8_t TOKEN_KINDS[TOKEN_NONE] = ${list(tokens, kindOf)};
static const bool ACCEPTED[CONTEXT_COUNT][TOKEN_NONE + 1] = ${list(tables.contexts, (context) => list(context, (token) => `[${constantOf(token)}]=1`))};
static const uint8_t EXPECTATIONS[] = ${list(tables.contexts, expectationOf)};
static const Pair PAIRS[] = ${list(lexicon.pairs, (pair) => list([pair.opener, pair.closer].map(symbolOf), constantOf))};
`
}

/** What src/syntax needs to read the core's records. */
export function kindsModule({ kinds, spellingOf }: Symbols): string {
  const pascalCase = (name: string): string => name.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase())
  const pairs = lexicon.pairs.map(({ opener, closer }) => [spellingOf(opener), spellingOf(closer)])

  return `// Written by \`npm run build:wasm\` from the grammar. Do not edit.

export const enum Kind {
  ${kinds.map(pascalCase).join(',\n  ')},
  FirstOperator,
}

/** By kind, counted from \`Kind.FirstOperator\`. */
export const OPERATORS: readonly string[] = ${JSON.stringify(lexicon.operators)}

export const EXPECTATIONS: readonly string[] = ${JSON.stringify(lexicon.expectations.map(({ description }) => description))}

export const PAIRS: readonly (readonly [opener: string, closer: string])[] = ${JSON.stringify(pairs)}
`
}
