import * as lexicon from '../../grammar/lexicon.js'
import { END, type Parser } from './read-parser.ts'
import type { Symbols } from './symbols.ts'

/** The scanner's view of grammar/lexicon.js: token numbers, character sets, and the spelling of words and operators. */
export function lexiconHeader({ tokens }: Parser, { symbolOf, constantOf }: Symbols): string {
  const constant = (token: string): string => constantOf(symbolOf(token))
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

static inline Token keyword_of(Spelling word) {
  switch (word) {
    ${lexicon.keywords.map((keyword) => `case ${spelling(keyword)}: return ${constant(keyword)};`).join('\n    ')}
    default: return TOKEN_NONE;
  }
}

${Object.entries(lexicon.wordClasses)
  .map(([name, words]) => wordClass(name, words))
  .join('\n')}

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
  for (const code of Buffer.from(characters)) rows[code & 15]! |= 1 << (code >> 4)
  return `static const CharacterSet ${name.toUpperCase()} = {{${rows.join(', ')}}};`
}

function wordClass(name: string, words: readonly string[]): string {
  const cases = words.map((word) => `case ${spelling(word)}:`).join(' ')
  return `static inline bool is${name}(Spelling word) { switch (word) { ${cases} return true; default: return false; } }`
}

function spelling(word: string): string {
  if (word.length > 8) throw new Error(`"${word}" does not fit a Spelling`)
  return `0x${Buffer.from(word).toString('hex')}`
}
