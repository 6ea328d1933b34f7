// The scanner's view of the input under tree-sitter's runtimes. wasm/cursor.h offers the same over plain memory.
// A cursor cannot go back: a token ends at the last mark_end, and whatever was read after that is lookahead.
#pragma once
#include "../tree_sitter/parser.h"
#include "spelling.h"

// As many as fit in the 1,024 bytes of state that tree-sitter keeps. Bash itself stops at 16.
enum { MAX_PENDING_HEREDOCS = 41 };

typedef struct {
  TSLexer *lexer;
  Spelling read, marked;
} Cursor;

static inline int32_t peek(const Cursor *cursor) { return cursor->lexer->lookahead; }

static inline bool at_end(const Cursor *cursor) { return cursor->lexer->eof(cursor->lexer); }

static inline void step(Cursor *cursor) {
  cursor->read = spell(cursor->read, peek(cursor));
  cursor->lexer->advance(cursor->lexer, false);
}

static inline void step_code_point(Cursor *cursor) { step(cursor); }

// Steps, and starts the token afresh from there.
static inline void skip(Cursor *cursor) {
  cursor->read = 0;
  cursor->lexer->advance(cursor->lexer, true);
}

static inline void mark_end(Cursor *cursor) {
  cursor->marked = cursor->read;
  cursor->lexer->mark_end(cursor->lexer);
}

static inline bool step_until(Cursor *cursor, const CharacterSet *stops) {
  bool moved = false;
  for (; !is_in(stops, peek(cursor)); moved = true) step(cursor);
  return moved;
}

static inline Spelling spelling_of(const Cursor *cursor, bool has_continuations) {
  (void)has_continuations;
  return cursor->marked;
}
