// The shapes of the tables that wasm/generate writes.
#pragma once
#include "lexicon.h"

// A part of ENTRY_COLUMNS and ENTRY_ACTIONS.
typedef struct {
  uint16_t first, last;
} Range;

typedef struct {
  Range base, changes; // The entries of a similar state, and those in which this one differs.
  uint16_t otherwise;  // The action that PACKED_OTHERWISE stands for.
  uint8_t context;     // Which set of tokens it accepts.
  bool repeats_words;  // A plain word, whatever it spells, leads back to this state.
} PackedState;

typedef struct {
  uint8_t length, kind;
  uint16_t column;
} Rule;

typedef struct {
  uint8_t opener, closer;
} Pair;
