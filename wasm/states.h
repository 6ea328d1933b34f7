// The parse table in the form that the machine runs, where one load gives a whole action. At over a megabyte it is too
// big to ship, so each state is unpacked when it is first reached.
#pragma once
#include "cursor.h"

#include "scanner/scan.h"
#include "tables.h"

// The low three bits say what to do. Above them are a rule's length, column and kind, or else a state's number.
typedef uint32_t Action;
enum { SHIFTS = 1, REDUCES = 2, ACCEPTS = 4, REFUSES = 0 };

static inline uint32_t state_of(Action action) { return action >> 8; }
static inline uint32_t length_of(Action action) { return action >> 3 & 0x1f; }
static inline uint32_t kind_of(Action action) { return action >> 8 & 0xff; }
static inline uint32_t column_of(Action action) { return action >> 16; }

typedef struct {
  const bool *accepted; // Null until the state is unpacked.
  uint8_t mode, expectation;
  bool repeats_words;
  Action actions[COLUMN_COUNT];
} State;

static State states[STATE_COUNT];

static Action unpack_action(uint32_t packed) {
  if (packed == PACKED_ACCEPT) return ACCEPTS;
  if (packed < PACKED_SHIFT_AND_REDUCE) return SHIFTS | packed << 8;
  Rule rule = RULES[packed % PACKED_SHIFT_AND_REDUCE];
  uint32_t steps = packed < PACKED_REDUCE ? SHIFTS | REDUCES : REDUCES;
  return steps | rule.length << 3 | rule.kind << 8 | rule.column << 16;
}

static void unpack_entries(State *state, Range range, uint32_t otherwise) {
  for (uint32_t entry = range.first; entry < range.last; entry++) {
    uint32_t packed = ENTRY_ACTIONS[entry];
    state->actions[ENTRY_COLUMNS[entry]] = unpack_action(packed == PACKED_OTHERWISE ? otherwise : packed);
  }
}

__attribute__((noinline)) static void unpack(State *state) {
  const PackedState *packed = &PACKED_STATES[state - states];
  state->accepted = ACCEPTED[packed->context];
  state->mode = mode_of(state->accepted);
  state->expectation = EXPECTATIONS[packed->context];
  state->repeats_words = packed->repeats_words;
  unpack_entries(state, packed->base, packed->otherwise);
  unpack_entries(state, packed->changes, packed->otherwise);
  for (Token token = 0; token < TOKEN_NONE; token++) {
    if (!state->accepted[token]) state->actions[token] = REFUSES;
  }
}

HOT const State *state_numbered(uint32_t number) {
  State *state = &states[number];
  if (__builtin_expect(!state->accepted, false)) unpack(state);
  return state;
}
