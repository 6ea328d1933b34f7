// The shapes of the tables that wasm/generate writes.
#pragma once
#include "lexicon.h"

typedef struct {
  uint16_t actions;   // Where this state's row starts in ACTIONS.
  uint16_t gotos;     // The same in GOTOS.
  uint16_t otherwise; // The action for an accepted token that the row lacks.
  uint16_t context;   // Which set of tokens it accepts.
} State;

typedef struct {
  _Alignas(4) uint8_t length;
  uint8_t column; // Of its symbol, in a row of GOTOS.
  uint8_t kind;
} Rule;

typedef struct {
  uint8_t opener, closer;
} Pair;
