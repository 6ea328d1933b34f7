// A deterministic LR parser over the grammar's tables. It builds no tree: it writes a record for each node, children
// first, and src/syntax replays the records on a stack of values.
#pragma once
#include "cursor.h"

#include "scanner/scan.h"
#include "tables.h"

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
  Record *out;
  uint32_t height;
  uint32_t end; // Of the last token shifted, where any rule that is reduced now ends too.
} Machine;

static Frame frames[MAX_FRAMES];
static Record records[MAX_RECORDS];

static inline const bool *accepted_by(const State *state) { return ACCEPTED[state->context]; }

static inline void emit(Machine *m, uint32_t kind, uint32_t start, uint32_t end, uint32_t detail) {
  *m->out++ = (Record){kind, start, end, detail};
}

// Reduces for as long as `target` is a rule, and leaves the state that this comes to on top.
static inline void go_to(Machine *m, uint32_t target) {
  while (target >= FIRST_RULE) {
    Rule rule = RULES[target - FIRST_RULE];
    Frame *top = m->top -= rule.length - 1;
    top->token = TOKEN_NONE;
    if (rule.kind != KIND_NONE) {
      emit(m, rule.kind, top->start, m->end, m->height - top->height);
      m->height = top->height + 1;
    }
    target = GOTOS[top[-1].state->gotos + rule.column];
  }
  m->top->state = &STATES[target];
}

// Feeds a token that the top state accepts. The tables are canonical, so no reduction on the way can refuse it.
// Returns false when that was the end of the input.
static inline bool feed(Machine *m, Token token, uint32_t start, uint32_t end, uint32_t detail) {
  for (;;) {
    const State *state = m->top->state;
    uint32_t slot = state->actions + token;
    uint32_t action = ACTION_TOKENS[slot] == token ? ACTIONS[slot] : state->otherwise;
    if (action < REDUCE_FIRST) {
      *++m->top = (Frame){.start = start, .height = m->height, .token = token};
      m->end = end;
      if (TOKEN_KINDS[token] != KIND_NONE) emit(m, TOKEN_KINDS[token], start, end, detail), m->height++;
      go_to(m, action);
      return true;
    }
    if (action == ACCEPT) return false;
    go_to(m, action - REDUCE_FIRST);
  }
}
