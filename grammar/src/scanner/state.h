// What the scanner remembers between tokens, and the helpers that all its parts use. A cursor is included first.
#pragma once
#include "../lexicon.h"

// A delimiter is kept as a hash, so that one of any length fits in tree-sitter's fixed state.
typedef struct {
  uint64_t hash;
  uint32_t length;
  uint32_t ordinal; // Which heredoc of the script this is.
  uint32_t depth;   // How many substitutions were open around its redirect.
  uint16_t first;
  bool quoted;
  bool strips_tabs;
} Heredoc;

typedef enum { NO_BODY_DUE, BODY_DUE, DELIMITER_DUE } HeredocPhase;

typedef struct {
  uint32_t depth;
  uint32_t heredocs_seen;
  // The pending heredocs from `first_due` on are read after the present line; `reading` is the one in hand.
  uint32_t pending, first_due, reading;
  uint8_t phase;
  uint8_t previous; // The last token.
  Heredoc heredocs[MAX_PENDING_HEREDOCS];
} Memory;

typedef struct {
  Cursor cursor;
  Memory *memory;
  const bool *valid;
  // A fact about the token for which tree-sitter has no place: a heredoc body's ordinal, or one of the flags below.
  uint32_t detail;
} Scanner;

enum {
  HAS_ESCAPES = 1,      // The text has backslashes that Bash removes.
  IS_ENCLOSED = 1,      // The single quotes stand in brackets or braces, where they may not stop expansion.
  IN_DOUBLE_QUOTES = 1, // Between backquotes, `\"` is then an escape too.
};

static inline bool next_is(Scanner *s, int32_t character) { return peek(&s->cursor) == character; }

static inline bool next_in(Scanner *s, const CharacterSet *set) { return is_in(set, peek(&s->cursor)); }

static inline bool next_is_blank(Scanner *s) { return next_is(s, ' ') || next_is(s, '\t'); }

static inline bool ended(Scanner *s) { return next_is(s, 0) && at_end(&s->cursor); }

static inline bool word_ends_here(Scanner *s) { return next_in(s, &METACHARACTERS) || ended(s); }

static inline bool eat(Scanner *s, int32_t character) {
  if (!next_is(s, character)) return false;
  step(&s->cursor);
  return true;
}

// Steps over any one character. False at the end of the input.
static inline bool eat_any(Scanner *s) {
  if (ended(s)) return false;
  step_code_point(&s->cursor);
  return true;
}

static inline bool joined_is(Scanner *s, int32_t character) { return peek_joined(&s->cursor) == character; }

static inline bool eat_joined(Scanner *s, int32_t character) { return joined_is(s, character) && eat(s, character); }

// Ends the token at the cursor.
static inline Token finish(Scanner *s, Token token) {
  mark_end(&s->cursor);
  return token;
}

// Ends the token after the next character.
static inline Token take(Scanner *s, Token token) {
  step(&s->cursor);
  return finish(s, token);
}

// Takes the characters before the next of `stops` into the token, through line continuations. Returns the character
// that follows. If that is a backslash, the token must end here.
HOT int32_t take_until(Scanner *s, const CharacterSet *stops) {
  for (;;) {
    step_until(&s->cursor, stops);
    mark_end(&s->cursor);
    if (!next_is(s, '\\')) return peek(&s->cursor);
    int32_t next = peek_joined(&s->cursor);
    if (next == '\\' || is_in(&METACHARACTERS, next)) return next;
  }
}

// Looks ahead to the next of `stops`, through line continuations.
static inline void pass_until(Scanner *s, const CharacterSet *stops) {
  do step_until(&s->cursor, stops);
  while (next_is(s, '\\') && !joined_is(s, '\\'));
}

// Reads the longest operator that starts with `token`, which is already taken. The parser's wishes settle what
// belongs to it: `<=` is one operator in arithmetic, and `<` then a file name in a command.
static inline Token extend_operator(Scanner *s, Token token) {
  for (;;) {
    Token longer = longer_operator(token, peek_joined(&s->cursor));
    if (longer == TOKEN_NONE || (s->valid[token] && !s->valid[longer])) return token;
    token = take(s, longer);
  }
}

static inline Token scan_operator(Scanner *s) {
  Token first = punctuation_of(peek(&s->cursor));
  return first == TOKEN_NONE ? TOKEN_NONE : extend_operator(s, take(s, first));
}
