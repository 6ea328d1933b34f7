// The scanner's view of UTF-16 text in memory, with the same operations as grammar/src/scanner/tree-sitter-cursor.h.
// A NUL follows the text and is in every set of stops, so no loop needs a bounds check.
#pragma once
#include "scanner/spelling.h"
#include <stddef.h>

enum { MAX_PENDING_HEREDOCS = 1 << 16 };

// How many code units step_until may read at once, and so how many must be readable after the text.
enum { CURSOR_REACH = 16 };

typedef struct {
  const uint16_t *at, *token_start, *token_end, *text_end;
  const uint16_t *continuation; // The first that peek_joined has stepped over in this token, or null.
} Cursor;

static inline int32_t peek(const Cursor *cursor) { return *cursor->at; }

// The next character after any line continuations, which Bash removes even inside `&&` or `$(`. It steps over them.
static inline int32_t peek_joined(Cursor *cursor) {
  while (__builtin_expect(cursor->at[0] == '\\', false) && cursor->at[1] == '\n') {
    if (!cursor->continuation) cursor->continuation = cursor->at;
    cursor->at += 2;
  }
  return *cursor->at;
}

static inline bool holds_continuation(const Cursor *cursor) {
  return __builtin_expect(cursor->continuation != NULL, false) && cursor->continuation < cursor->token_end;
}

static inline bool at_end(const Cursor *cursor) { return cursor->at == cursor->text_end; }

static inline void step(Cursor *cursor) { cursor->at++; }

static inline void step_code_point(Cursor *cursor) {
  bool is_pair = (cursor->at[0] & 0xfc00) == 0xd800 && (cursor->at[1] & 0xfc00) == 0xdc00;
  cursor->at += is_pair ? 2 : 1;
}

static inline void skip(Cursor *cursor) { cursor->token_start = ++cursor->at; }

static inline void mark_end(Cursor *cursor) { cursor->token_end = cursor->at; }

static inline Spelling spell_each(const uint16_t *at, size_t length) {
  Spelling word = 0;
  for (size_t i = 0; i < length; i++) word = spell(word, at[i]);
  return word;
}

#ifdef __wasm_simd128__
#include <wasm_simd128.h>

// Narrowing saturates to 0x7f, or from U+8000 on to 0x80, and the minimum brings those to BEYOND_ASCII too.
HOT v128_t to_ascii(v128_t low, v128_t high) {
  static const volatile v128_t LAST = {0x7f7f7f7f, 0x7f7f7f7f, 0x7f7f7f7f, 0x7f7f7f7f};
  return wasm_u8x16_min(wasm_i8x16_narrow_i16x8(low, high), LAST);
}

// A bit for each of the next 16 code units that is in `set`.
HOT uint32_t find_stops(const uint16_t *at, const CharacterSet *set) {
  // V8 builds a vector constant from scalars at each use or spills it at each call. A load is cheaper than either.
  static const volatile v128_t LOW_NIBBLES = {0x0f0f0f0f, 0x0f0f0f0f, 0x0f0f0f0f, 0x0f0f0f0f};
  static const volatile v128_t BIT_OF_NIBBLE = {0x08040201, 0x80402010, 0, 0};
  v128_t low_nibbles = LOW_NIBBLES;
  v128_t bytes = to_ascii(wasm_v128_load(at), wasm_v128_load(at + 8));
  v128_t rows = wasm_i8x16_swizzle(*(const volatile v128_t *)set->rows, bytes & low_nibbles);
  v128_t bits = wasm_i8x16_swizzle(BIT_OF_NIBBLE, wasm_u16x8_shr(bytes, 4) & low_nibbles);
  return wasm_i8x16_bitmask(wasm_i8x16_ne(rows & bits, wasm_u8x16_const_splat(0)));
}

// As spell_each for up to eight units, with no loop whose end the processor would mispredict.
HOT Spelling spell_units(const uint16_t *at, size_t length) {
  v128_t units = wasm_v128_load(at);
  uint64_t bytes = wasm_i64x2_extract_lane(to_ascii(units, units), 0);
  return __builtin_bswap64(bytes) >> (64 - 8 * length);
}
#else
#define spell_units spell_each

// For the native fuzzer, which reads as far as the SIMD form does so that the sanitizers check that reach.
static inline uint32_t find_stops(const uint16_t *at, const CharacterSet *set) {
  uint32_t found = 0;
  for (int i = 0; i < CURSOR_REACH; i++) found |= (uint32_t)is_in(set, at[i]) << i;
  return found;
}
#endif

HOT bool step_until(Cursor *cursor, const CharacterSet *stops) {
  const uint16_t *from = cursor->at, *at = from;
  uint32_t found;
  while (!(found = find_stops(at, stops))) at += CURSOR_REACH;
  cursor->at = at + __builtin_ctz(found);
  return cursor->at != from;
}

HOT Spelling spelling_of(const Cursor *cursor) {
  size_t length = cursor->token_end - cursor->token_start;
  if (!holds_continuation(cursor))
    return length > sizeof(Spelling) ? NO_SPELLING : spell_units(cursor->token_start, length);
  return spell_each(cursor->token_start, length);
}
