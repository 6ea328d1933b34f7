// Bash settles a few openers, such as `((`, by first finding their end. It only counts brackets and quotes for that.
#pragma once
#include "state.h"

enum { MAX_LOOKAHEAD_DEPTH = 4096 };

// Steps past the closing `quote`. A backslash escapes in all kinds of quotes but plain single ones.
static inline bool pass_quoted(Scanner *s, int32_t quote, const CharacterSet *stops) {
  for (;;) {
    step_until(&s->cursor, stops);
    if (eat(s, quote)) return true;
    eat(s, '\\');
    if (!eat_any(s)) return false;
  }
}

// What a character opens, given as the character that will close it, or 0.
static inline char closer_opened_by(Scanner *s, int32_t character, char awaited) {
  if (character == '$' && eat(s, '(')) return ')';
  if (character == '$' && eat(s, '{')) return '}';
  if (character == '"') return '"';
  if (character == '(' && awaited == ')') return ')';
  if (character == '[' && awaited == ']') return ']';
  return 0;
}

// Steps past the `closer` of a bracket that is already open. Fails at the end of the input, or where the construct
// around the bracket closes first, at `outer_closer`.
static bool pass_brackets(Scanner *s, char closer, char outer_closer) {
  char awaited[MAX_LOOKAHEAD_DEPTH];
  awaited[0] = closer;
  for (unsigned depth = 0; depth + 1 < MAX_LOOKAHEAD_DEPTH;) {
    step_until(&s->cursor, &BRACKETS_STOPS);
    int32_t character = peek(&s->cursor);
    if (!eat_any(s)) return false;
    bool in_string = awaited[depth] == '"';
    if (character == awaited[depth]) {
      if (depth-- == 0) return true;
    } else if (character == '\\') {
      eat_any(s);
    } else if (character == '`') {
      pass_quoted(s, '`', &BACKQUOTED_STOPS);
    } else if (!in_string && character == '\'') {
      pass_quoted(s, '\'', &RAW_STRING_STOPS);
    } else if (!in_string && character == '$' && eat(s, '\'')) {
      pass_quoted(s, '\'', &ANSI_C_STRING_STOPS);
    } else if (outer_closer && character == outer_closer && depth == 0) {
      return false;
    } else {
      char opened = closer_opened_by(s, character, awaited[depth]);
      if (character == '(' && outer_closer == ')' && !in_string) opened = ')';
      if (opened) awaited[++depth] = opened;
    }
  }
  return false;
}

// After `((`: is this arithmetic? Otherwise the inner parenthesis opens a subshell, and the cursor is past its end.
static inline bool closes_twice(Scanner *s) { return !pass_brackets(s, ')', 0) || pass_continuations(s) == ')'; }
