import * as lexicon from '../../grammar/lexicon.js'
import { END, type Parser } from './read-parser.ts'
import type { Symbols } from './symbols.ts'

/** The scanner's view of grammar/lexicon.js: token numbers, character sets, and the spelling of words and operators. */
export function lexiconHeader({ tokens }: Parser, { symbolOf, constantOf }: Symbols): string {
  const constant = (token: string): string => constantOf(symbolOf(token))
  const wordsOf = (classes: Record<string, string[]>): Word[] =>
    Object.entries(classes).flatMap(([token, words]) => words.map((word): Word => [word, constant(token)]))
  const spelledTokens = [...lexicon.operators, ...lexicon.punctuation]
  const firsts = spelledTokens.filter((token) => token.length === 1)
  const extensions = lexicon.operators
    .filter((operator) => operator.length > 1)
    .map(
      (operator) =>
        `case ${constant(operator.slice(0, -1))} << 8 | ${operator.codePointAt(operator.length - 1)}: return ${constant(operator)};`,
    )

  return `#pragma once
#include "scanner/spelling.h"

typedef enum { ${[...tokens, END].map(constantOf).join(', ')}, TOKEN_NONE } Token;
enum { LAST_RESERVED_WORD = ${constant(lexicon.reservedWords.at(-1)!)} };

${Object.entries(lexicon.characterSets)
  .map(([name, characters]) => characterSet(name, characters))
  .join('\n')}
${Object.entries(lexicon.stops)
  .map(([name, characters]) => characterSet(`${name}_stops`, `\0${characters}`))
  .join('\n')}

${wordLookup('keyword_of', [...lexicon.keywords.map((keyword): Word => [keyword, constant(keyword)]), ...wordsOf(lexicon.commandWords)])}

${wordLookup('test_operator_of', wordsOf(lexicon.testWords))}

static inline Token punctuation_of(int32_t character) {
  switch (character) {
    ${firsts.map((token) => `case ${token.codePointAt(0)}: return ${constant(token)};`).join('\n    ')}
    default: return TOKEN_NONE;
  }
}

static inline Token longer_operator(Token operator, int32_t character) {
  switch (character < 128 ? operator << 8 | character : 0) {
    ${extensions.join('\n    ')}
    default: return TOKEN_NONE;
  }
}
`
}

function characterSet(name: string, characters: string): string {
  const rows = new Uint8Array(16)
  const has = new Uint8Array(128)
  for (const code of Buffer.from(characters)) {
    rows[code & 15]! |= 1 << (code >> 4)
    has[code] = 1
  }
  return `static const CharacterSet ${name.toUpperCase()} = {{${rows}}, {${has}}};`
}

type Word = readonly [text: string, token: string]

const SLOT_BITS = 8

/** A perfect hash, found by trying multipliers in turn: one comparison tells whether a word is in the list. */
function wordLookup(name: string, words: readonly Word[]): string {
  const spellings = words.map(([text]) => spelling(text))
  const slotOf = (word: bigint): bigint => BigInt.asUintN(64, word * multiplier) >> BigInt(64 - SLOT_BITS)
  let multiplier = 1n
  while (new Set(spellings.map(slotOf)).size < words.length) {
    multiplier = BigInt.asUintN(64, multiplier * 6_364_136_223_846_793_005n + 1n)
  }
  return `static inline Token ${name}(Spelling word) {
  static const uint8_t INDEXES[1 << ${SLOT_BITS}] = {${spellings.map((word, index) => `[${slotOf(word)}] = ${index}`)}};
  static const Spelling SPELLINGS[] = {${spellings}};
  static const uint8_t TOKENS[] = {${words.map(([, token]) => token)}};
  unsigned index = INDEXES[word * ${multiplier}ull >> ${64 - SLOT_BITS}];
  return SPELLINGS[index] == word ? TOKENS[index] : TOKEN_NONE;
}`
}

function spelling(word: string): bigint {
  if (word.length > 8) throw new Error(`"${word}" does not fit a Spelling`)
  return BigInt(`0x${Buffer.from(word).toString('hex')}`)
}
