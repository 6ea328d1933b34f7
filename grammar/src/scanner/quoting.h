// Quotes, escapes and the openers of expansions: what may interrupt text of any kind.
#pragma once
#include "lookahead.h"

static inline Token open_substitution(Scanner *s, Token opener) {
  s->memory->depth++;
  return opener;
}

static inline Token close_substitution(Scanner *s, Token closer) {
  s->memory->depth--;
  return closer;
}

// After the `<` or `>` in `direction`, at the parenthesis.
static inline Token scan_process_substitution(Scanner *s, int32_t direction) {
  return open_substitution(s, take(s, direction == '<' ? TOKEN_LT_LPAREN : TOKEN_GT_LPAREN));
}

// After the backslash. At the very end of the input it escapes nothing and stands for itself.
static inline Token scan_escape(Scanner *s) {
  eat_any(s);
  return finish(s, TOKEN_ESCAPE_SEQUENCE);
}

// At the opening quote.
static inline Token scan_quoted(Scanner *s, Token token, const CharacterSet *stops) {
  int32_t quote = peek(&s->cursor);
  step(&s->cursor);
  return finish(s, pass_quoted(s, quote, stops) ? token : TOKEN_UNCLOSED);
}

// Bash removes backslashes from backquoted text before it parses that, so src/syntax reads it in a second pass.
static inline Token scan_backquoted(Scanner *s) {
  return scan_quoted(s, TOKEN_DEFERRED_SUBSTITUTION, &BACKQUOTED_STOPS);
}

static inline Token scan_quote(Scanner *s) {
  if (next_is(s, '"')) return take(s, TOKEN_DQUOTE);
  return next_is(s, '`') ? scan_backquoted(s) : scan_quoted(s, TOKEN_RAW_STRING, &RAW_STRING_STOPS);
}

static inline Token scan_enclosed_quote(Scanner *s) {
  if (next_is(s, '\'')) s->detail = IS_ENCLOSED;
  return scan_quote(s);
}

// After `$(`. In `$((cd a; b) | c)` Bash finds no arithmetic, and leaves the commands unread until it runs them.
static Token scan_parenthesis_opener(Scanner *s) {
  if (!joined_is(s, '(')) return open_substitution(s, TOKEN_DOLLAR_LPAREN);
  take(s, TOKEN_DOLLAR_LPAREN_LPAREN);
  if (closes_twice(s)) return TOKEN_DOLLAR_LPAREN_LPAREN;
  return finish(s, pass_brackets(s, ')', 0) ? TOKEN_DEFERRED_SUBSTITUTION : TOKEN_UNCLOSED);
}

// In arithmetic and extglobs Bash counts only their own brackets, so `(( ${a )); b` ends before the `b`.
static inline bool stays_open(Scanner *s, char closer, Token text) {
  bool counts_brackets = text == TOKEN_ARITHMETIC_TEXT || text == TOKEN_FAULTY_TEXT || text == TOKEN_GROUP_TEXT;
  return counts_brackets && !pass_brackets(s, closer, ANY_BRACKET);
}

// After `${`. Bash 5.3 runs `${ command; }`. Where no `}` can end a command, it is 5.2's bad substitution, `${ name}`.
static Token scan_brace_opener(Scanner *s, Token text) {
  peek_joined(&s->cursor);
  bool may_run = next_is_blank(s) || next_is(s, '\n') || next_is(s, '|');
  if (!may_run && stays_open(s, '}', text)) return text;
  return may_run && pass_brackets(s, IN_BRACED_COMMANDS, 0) ? open_substitution(s, TOKEN_BRACE_SUBSTITUTION_OPEN)
                                                            : TOKEN_DOLLAR_LBRACE;
}

// After a `$`: might it open something? A backslash might, as a line continuation.
static inline bool dollar_expands(Scanner *s) {
  if (next_is(s, '\'') || next_is(s, '"')) return s->valid[TOKEN_ANSI_C_STRING];
  return next_in(s, &AFTER_DOLLAR);
}

// After a `$` that starts the token. If it opens nothing it is a piece of `text`.
static Token scan_dollar(Scanner *s, Token text) {
  mark_end(&s->cursor);
  int32_t next = peek_joined(&s->cursor);
  if (next == '\\' || !dollar_expands(s)) return text;
  switch (next) {
  case '(': take(s, TOKEN_DOLLAR_LPAREN); return scan_parenthesis_opener(s);
  case '{': take(s, TOKEN_DOLLAR_LBRACE); return scan_brace_opener(s, text);
  case '[': take(s, TOKEN_DOLLAR_LBRACK); return stays_open(s, ']', text) ? text : TOKEN_DOLLAR_LBRACK;
  case '"': return take(s, TOKEN_DOLLAR_DQUOTE);
  case '\'':
    s->detail = text == TOKEN_TEXT ? 0 : IS_ENCLOSED;
    return scan_quoted(s, TOKEN_ANSI_C_STRING, &ANSI_C_STRING_STOPS);
  }
  // `$12` is `$1` and then a 2.
  if (is_in(&DIGITS, next) || !is_in(&NAME, next)) return take(s, TOKEN_SIMPLE_EXPANSION);
  take_until(s, &NAME_STOPS);
  return TOKEN_SIMPLE_EXPANSION;
}

// Text between double quotes or in a heredoc, where only `$`, backquotes and some backslashes are special.
HOT Token scan_expandable(Scanner *s, Token text, const CharacterSet *stops) {
  for (bool any = false;; any = true) {
    any |= step_until(&s->cursor, stops);
    mark_end(&s->cursor);
    if (next_is(s, '"')) return any ? text : take(s, TOKEN_STRING_CLOSE);
    if (ended(s)) return any ? text : TOKEN_END;
    if (next_is(s, '`')) {
      if (any) return text;
      if (text == TOKEN_STRING_CONTENT) s->detail = IN_DOUBLE_QUOTES;
      return scan_backquoted(s);
    }
    if (eat(s, '$')) {
      if (dollar_expands(s)) return any ? text : scan_dollar(s, text);
    } else if (eat(s, '\\')) {
      if (next_in(s, stops) || next_is(s, '\n')) s->detail = HAS_ESCAPES;
      eat_any(s);
    } else {
      step(&s->cursor);
    }
  }
}

// Text inside brackets or braces, where blanks are ordinary and quotes work as in a word.
// Gives TOKEN_NONE when the token starts at one of the stops that are particular to the caller.
static Token scan_enclosed(Scanner *s, Token text, const CharacterSet *stops) {
  for (bool any = false;; any = true) {
    any |= step_until(&s->cursor, stops);
    mark_end(&s->cursor);
    int32_t stop = peek(&s->cursor);
    if (ended(s)) return any ? text : TOKEN_END;
    if (is_in(&QUOTES, stop)) return any ? text : scan_enclosed_quote(s);
    if (eat(s, '\\')) return any ? text : scan_escape(s);
    if (eat(s, '$')) {
      if (dollar_expands(s)) return any ? text : scan_dollar(s, text);
    } else if (eat(s, '<') || eat(s, '>')) {
      if (next_is(s, '\\') && any) return text;
      if (!any) mark_end(&s->cursor);
      if (joined_is(s, '(')) return any ? text : scan_process_substitution(s, stop);
      if (!any) return text;
    } else if (!eat(s, 0)) {
      return any ? text : TOKEN_NONE;
    }
  }
}

// Enclosed text in which one kind of bracket nests. The outermost closing bracket is `closer`.
static Token scan_nesting(Scanner *s, Token text, const CharacterSet *stops, Token closer) {
  Token token = scan_enclosed(s, text, stops);
  if (token != TOKEN_NONE) return token;
  if (next_is(s, '(') || next_is(s, '[')) return take(s, TOKEN_TEXT_OPEN);
  return take(s, s->valid[TOKEN_TEXT_CLOSE] ? TOKEN_TEXT_CLOSE : closer);
}
