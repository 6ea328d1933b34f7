// The shapes of the tables that wasm/generate writes.
#pragma once
#include "lexicon.h"

typedef struct {
  uint16_t first, last; // Its part of ENTRY_COLUMNS and ENTRY_ACTIONS.
  uint16_t otherwise;   // The action for the other tokens that it accepts.
  uint8_t context;      // Which set of tokens it accepts.
  bool repeats_words;   // A plain word, whatever it spells, leads back to this state.
} PackedState;

typedef struct {
  uint8_t length, kind;
  uint16_t column;
} Rule;

typedef struct {
  uint8_t opener, closer;
} Pair;
