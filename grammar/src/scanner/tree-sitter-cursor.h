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
  // The lexer is past a backslash that the scanner has yet to step over, since only that shows what follows it.
  bool holds_backslash;
} Cursor;

static inline int32_t peek(const Cursor *cursor) { return cursor->holds_backslash ? '\\' : cursor->lexer->lookahead; }

static inline bool at_end(const Cursor *cursor) {
  return !cursor->holds_backslash && cursor->lexer->eof(cursor->lexer);
}

static inline void step(Cursor *cursor) {
  cursor->read = spell(cursor->read, peek(cursor));
  if (!cursor->holds_backslash) cursor->lexer->advance(cursor->lexer, false);
  cursor->holds_backslash = false;
}

// The next character after any line continuations. If that is a backslash, no mark can be set before it any more.
static inline int32_t peek_joined(Cursor *cursor) {
  while (peek(cursor) == '\\' && !cursor->holds_backslash) {
    cursor->lexer->advance(cursor->lexer, false);
    if (cursor->lexer->lookahead == '\n') cursor->lexer->advance(cursor->lexer, false);
    else cursor->holds_backslash = true;
  }
  return peek(cursor);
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

static inline Spelling spelling_of(const Cursor *cursor) { return cursor->marked; }
