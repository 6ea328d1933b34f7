// Here-documents. Bash finds a body's end by its lines alone and expands it later, so a body is one token here, and
// src/syntax reads the expansions in a second pass.
#pragma once
#include "lookahead.h"

// 64-bit FNV-1a.
#define EMPTY_HASH 0xcbf29ce484222325
static inline uint64_t hash_with(uint64_t hash, int32_t character) { return (hash ^ character) * 0x100000001b3; }

static inline void add_to_delimiter(Heredoc *heredoc, int32_t character) {
  if (heredoc->length++ == 0) heredoc->first = character;
  heredoc->hash = hash_with(heredoc->hash, character);
}

static inline void read_delimiter_character(Scanner *s, Heredoc *heredoc) {
  add_to_delimiter(heredoc, peek(&s->cursor));
  step(&s->cursor);
}

// After a backslash. Between double quotes it escapes only what is special there.
static void read_delimiter_escape(Scanner *s, Heredoc *heredoc, bool in_string) {
  if (eat(s, '\n')) return;
  heredoc->quoted = true;
  if (ended(s) || (in_string && !next_in(s, &STRING_STOPS))) add_to_delimiter(heredoc, '\\');
  else read_delimiter_character(s, heredoc);
}

static void read_delimiter_quotes(Scanner *s, Heredoc *heredoc) {
  int32_t quote = peek(&s->cursor);
  step(&s->cursor);
  heredoc->quoted = true;
  while (!eat(s, quote) && !ended(s)) {
    if (quote == '"' && eat(s, '\\')) read_delimiter_escape(s, heredoc, true);
    else read_delimiter_character(s, heredoc);
  }
}

// Reads up to the bracket or backquote that closes the one at the cursor. Quotes in there stay, and quote nothing.
static void read_delimiter_brackets(Scanner *s, Heredoc *heredoc) {
  int32_t opener = peek(&s->cursor);
  int32_t closer = opener == '(' ? ')' : opener == '[' ? ']' : opener == '{' ? '}' : opener;
  read_delimiter_character(s, heredoc);
  for (unsigned open = 1; open > 0 && (peek_joined(&s->cursor), !ended(s)); read_delimiter_character(s, heredoc)) {
    open += next_is(s, closer) ? -1 : next_is(s, opener);
  }
}

// Reads the word after `<<` with its quotes removed. Nothing in it is expanded, but `$(a b)` still holds its blank.
// Escapes in `$'...'` are not resolved: the body then finds no end, which src/syntax reports.
static void read_delimiter(Scanner *s, Heredoc *heredoc) {
  while (!ended(s)) {
    int32_t character = peek(&s->cursor);
    if (next_is_blank(s) && !heredoc->length && !heredoc->quoted) step(&s->cursor);
    else if (next_in(s, &METACHARACTERS)) return;
    else if (eat(s, '\\')) read_delimiter_escape(s, heredoc, false);
    else if (character == '`') read_delimiter_brackets(s, heredoc);
    else if (next_in(s, &QUOTES)) read_delimiter_quotes(s, heredoc);
    else {
      step(&s->cursor);
      peek_joined(&s->cursor);
      bool is_dollar = character == '$';
      if (!is_dollar || !(next_is(s, '\'') || next_is(s, '"'))) add_to_delimiter(heredoc, character);
      if (next_is(s, '(') || (is_dollar && (next_is(s, '{') || next_is(s, '[')))) read_delimiter_brackets(s, heredoc);
    }
  }
}

// After `<<` or `<<-`. The delimiter is only looked at: the parser then reads it as an ordinary word.
static Token announce_heredoc(Scanner *s, Token redirect) {
  Memory *memory = s->memory;
  if (memory->pending == MAX_PENDING_HEREDOCS) return TOKEN_NONE;
  Heredoc *heredoc = &memory->heredocs[memory->pending++];
  *heredoc = (Heredoc){
      .hash = EMPTY_HASH,
      .ordinal = memory->heredocs_seen++,
      .depth = memory->depth,
      .strips_tabs = redirect == TOKEN_LT_LT_DASH,
  };
  read_delimiter(s, heredoc);
  return redirect;
}

// Called at a newline. One inside `$(...)` does not start the bodies that were announced outside it.
static inline void start_bodies(Memory *memory) {
  uint32_t first = memory->pending;
  while (first > 0 && memory->heredocs[first - 1].depth >= memory->depth) first--;
  if (first == memory->pending) return;
  memory->first_due = memory->reading = first;
  memory->phase = BODY_DUE;
}

// At a line's start: steps over the delimiter if it stands there. It never steps over the end of the
// line, but for one that a backslash continues.
static inline bool pass_delimiter(Scanner *s, const Heredoc *heredoc) {
  uint64_t hash = EMPTY_HASH;
  for (uint32_t length = 0;; step(&s->cursor)) {
    int32_t character = heredoc->quoted ? peek(&s->cursor) : peek_joined(&s->cursor);
    if (character == '\\' && !heredoc->quoted) return false;
    if (length == 0 && character == '\t' && heredoc->strips_tabs && heredoc->first != '\t') continue;
    if (length == heredoc->length) return hash == heredoc->hash;
    if (length++ == 0 && (uint16_t)character != heredoc->first) return false;
    if (character == '\n' || ended(s)) return false;
    hash = hash_with(hash, character);
  }
}

// Steps past the line's end. Unless the delimiter is quoted, a backslash there joins the next line to this one.
static inline void pass_line(Scanner *s, const Heredoc *heredoc) {
  for (;;) {
    step_until(&s->cursor, heredoc->quoted ? &LINE_STOPS : &CONTINUED_LINE_STOPS);
    if (eat(s, '\n')) return;
    eat(s, '\\');
    if (!eat_any(s)) return;
  }
}

// After a delimiter at a line's start. Inside `$(...)` Bash also accepts `EOF)`, with a warning.
static inline bool closes_body(Scanner *s) {
  if (next_is(s, '\n') || ended(s)) return true;
  if (s->memory->depth == 0) return false;
  while (!next_is(s, ')') && !next_is(s, '\n') && eat_any(s)) continue;
  return next_is(s, ')');
}

static inline void next_body(Memory *memory) {
  memory->phase = ++memory->reading < memory->pending ? BODY_DUE : NO_BODY_DUE;
  if (memory->phase == NO_BODY_DUE) memory->pending = memory->first_due;
}

static Token scan_heredoc_body(Scanner *s, const Heredoc *heredoc) {
  s->detail = heredoc->ordinal;
  for (mark_end(&s->cursor); !ended(s); mark_end(&s->cursor)) {
    if (pass_delimiter(s, heredoc) && closes_body(s)) {
      s->memory->phase = DELIMITER_DUE;
      break;
    }
    pass_line(s, heredoc);
  }
  if (s->memory->phase == BODY_DUE) next_body(s->memory);
  return heredoc->quoted ? TOKEN_QUOTED_HEREDOC_BODY : TOKEN_HEREDOC_BODY;
}

static Token scan_heredoc(Scanner *s) {
  const Heredoc *heredoc = &s->memory->heredocs[s->memory->reading];
  if (s->memory->phase == BODY_DUE) return scan_heredoc_body(s, heredoc);
  pass_delimiter(s, heredoc);
  eat(s, '\n');
  next_body(s->memory);
  return finish(s, TOKEN_HEREDOC_END);
}
