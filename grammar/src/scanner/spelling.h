// The two small value types in which the generated lexicon is written.
#pragma once
#include <stdbool.h>
#include <stdint.h>

// For the few functions that nearly every token passes through.
#define HOT static inline __attribute__((always_inline))

typedef struct {
  _Alignas(16) uint8_t rows[16]; // A row of bits for each low nibble: the form that a SIMD shuffle can look up.
  bool has[128];
} CharacterSet;

// DEL means nothing to Bash, and stands for all the characters after it, which mean nothing either.
enum { BEYOND_ASCII = 0x7f };

static inline bool is_in(const CharacterSet *set, int32_t character) {
  return set->has[character < BEYOND_ASCII ? character : BEYOND_ASCII];
}

// A word of up to eight ASCII characters in one number, so that a switch can tell keywords apart.
typedef uint64_t Spelling;
#define NO_SPELLING UINT64_MAX

static inline Spelling spell(Spelling word, int32_t character) {
  // In a plain word these two occur only as a line continuation, which Bash removes before it looks for keywords.
  if (character == '\\' || character == '\n') return word;
  return word >> 56 || character >= 128 ? NO_SPELLING : word << 8 | character;
}
