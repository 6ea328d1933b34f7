// The two small value types in which the generated lexicon is written.
#pragma once
#include <stdbool.h>
#include <stdint.h>

// ASCII characters, as a row of bits for each low nibble: the form that a SIMD shuffle can look up.
typedef struct {
  uint8_t rows[16];
} CharacterSet;

static inline bool is_in(const CharacterSet *set, int32_t character) {
  return character < 128 && (set->rows[character & 15] >> (character >> 4) & 1);
}

// A word of up to eight ASCII characters in one number, so that a switch can tell keywords apart.
typedef uint64_t Spelling;
#define NO_SPELLING UINT64_MAX

static inline Spelling spell(Spelling word, int32_t character) {
  // In a plain word these two occur only as a line continuation, which Bash removes before it looks for keywords.
  if (character == '\\' || character == '\n') return word;
  return word >> 56 || character == 0 || character >= 128 ? NO_SPELLING : word << 8 | character;
}
