// A deterministic LR parser over the grammar's tables. It builds no tree: it writes a record for each node, children
// first, and src/syntax replays the records on a stack of values.
#pragma once
#include "states.h"

enum {
  MAX_FRAMES = 1 << 16,
  // Records are handed over in batches, so memory does not grow with the tree.
  BATCH = 1 << 10,
  // One token can close every open frame, each with a few nodes.
  MAX_RECORDS = BATCH + 4 * MAX_FRAMES,
};

typedef struct {
  uint32_t kind, start, end;
  uint32_t detail; // For a rule, how many values it takes from the stack. For a token, the scanner's detail.
} Record;

typedef struct {
  const State *state;
  uint32_t start;
  uint32_t height; // Of the value stack, before this symbol's values.
  uint32_t token;  // TOKEN_NONE once a rule has replaced it.
} Frame;

typedef struct {
  Frame *top;
  const State *state; // The top frame's.
  Record *out;
  uint32_t height;
  uint32_t end; // Of the last token shifted, where any rule that is reduced now ends too.
} Machine;

static Frame frames[MAX_FRAMES];
static Record records[MAX_RECORDS];

static inline void emit(Machine *m, uint32_t kind, uint32_t start, uint32_t end, uint32_t detail) {
  *m->out++ = (Record){kind, start, end, detail};
}

// Reduces for as long as `action` says so, and enters the state that this comes to.
HOT void settle(Machine *m, Action action) {
  while (action & REDUCES) {
    Frame *top = m->top -= length_of(action) - 1;
    top->token = TOKEN_NONE;
    if (kind_of(action) != KIND_NONE) {
      emit(m, kind_of(action), top->start, m->end, m->height - top->height);
      m->height = top->height + 1;
    }
    action = top[-1].state->actions[column_of(action)];
  }
  m->top->state = m->state = state_numbered(state_of(action));
}

// Feeds a token that the present state accepts. The tables are canonical, so no state on the way can refuse it.
// Returns false when that was the end of the input.
HOT bool feed(Machine *m, Token token, uint32_t start, uint32_t end, uint32_t detail) {
  Action action;
  while (!((action = m->state->actions[token]) & SHIFTS)) {
    if (!(action & REDUCES)) return false;
    settle(m, action);
  }
  *++m->top = (Frame){.start = start, .height = m->height, .token = token};
  m->end = end;
  if (TOKEN_KINDS[token] != KIND_NONE) {
    emit(m, TOKEN_KINDS[token], start, end, detail);
    m->height++;
  }
  settle(m, action);
  return true;
}
