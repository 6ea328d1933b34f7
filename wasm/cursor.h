// The scanner's view of UTF-16 text in memory, with the same operations as grammar/src/scanner/tree-sitter-cursor.h.
// A NUL follows the text and is in every set of stops, so no loop needs a bounds check.
#pragma once
#include "scanner/spelling.h"

enum { MAX_PENDING_HEREDOCS = 1 << 16 };

// How many code units step_until may read at once, and so how many must be readable after the text.
enum { CURSOR_REACH = 16 };

typedef struct {
  const uint16_t *at, *token_start, *token_end, *text_end;
} Cursor;

static inline int32_t peek(const Cursor *cursor) { return *cursor->at; }

static inline bool at_end(const Cursor *cursor) { return cursor->at == cursor->text_end; }

static inline void step(Cursor *cursor) { cursor->at++; }

static inline void step_code_point(Cursor *cursor) {
  bool is_pair = (cursor->at[0] & 0xfc00) == 0xd800 && (cursor->at[1] & 0xfc00) == 0xdc00;
  cursor->at += is_pair ? 2 : 1;
}

static inline void skip(Cursor *cursor) { cursor->token_start = ++cursor->at; }

static inline void mark_end(Cursor *cursor) { cursor->token_end = cursor->at; }

#ifdef __wasm_simd128__
#include <wasm_simd128.h>

// A bit for each of the next 16 code units that is in `set`.
static inline uint32_t find_stops(const uint16_t *at, const CharacterSet *set) {
  v128_t beyond_ascii = wasm_u16x8_const_splat(0x80);
  v128_t bytes = wasm_u8x16_narrow_i16x8(wasm_u16x8_min(wasm_v128_load(at), beyond_ascii),
                                         wasm_u16x8_min(wasm_v128_load(at + 8), beyond_ascii));
  v128_t rows = wasm_i8x16_swizzle(wasm_v128_load(set->rows), wasm_v128_and(bytes, wasm_u8x16_const_splat(15)));
  v128_t bit_of_nibble = wasm_u8x16_const(1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0);
  v128_t bits = wasm_i8x16_swizzle(bit_of_nibble, wasm_u8x16_shr(bytes, 4));
  return wasm_i8x16_bitmask(wasm_i8x16_ne(wasm_v128_and(rows, bits), wasm_u8x16_const_splat(0)));
}
#else
// For the native fuzzer, which reads as far as the SIMD form does so that the sanitizers check that reach.
static inline uint32_t find_stops(const uint16_t *at, const CharacterSet *set) {
  uint32_t found = 0;
  for (int i = 0; i < CURSOR_REACH; i++) found |= (uint32_t)is_in(set, at[i]) << i;
  return found;
}
#endif

static inline bool step_until(Cursor *cursor, const CharacterSet *stops) {
  const uint16_t *from = cursor->at, *at = from;
  uint32_t found;
  while (!(found = find_stops(at, stops))) at += CURSOR_REACH;
  cursor->at = at + __builtin_ctz(found);
  return cursor->at != from;
}

static inline Spelling spelling_of(const Cursor *cursor) {
  Spelling word = 0;
  for (const uint16_t *at = cursor->token_start; at < cursor->token_end && word != NO_SPELLING; at++) {
    word = spell(word, *at);
  }
  return word;
}
