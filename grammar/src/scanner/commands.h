// Between words: blanks, comments, operators, keywords, and the same inside `[[ ]]`.
#pragma once
#include "heredocs.h"
#include "words.h"

// Skips blanks and line continuations. Returns true if it has stepped over a backslash that begins a word.
HOT bool skip_blanks(Scanner *s) {
  for (;; skip(&s->cursor)) {
    if (next_is_blank(s)) continue;
    mark_end(&s->cursor);
    if (!eat(s, '\\')) return false;
    if (!next_is(s, '\n')) return true;
  }
}

static Token scan_comment(Scanner *s) {
  do step_until(&s->cursor, &LINE_STOPS);
  while (!next_is(s, '\n') && eat_any(s));
  return finish(s, TOKEN_COMMENT);
}

static inline Token scan_newline(Scanner *s) {
  if (s->valid[TOKEN_NOTHING]) return TOKEN_NOTHING;
  start_bodies(s->memory);
  if (s->valid[TOKEN_NEWLINE]) return take(s, TOKEN_NEWLINE);
  // Inside `[[ ]]` a line may break before and after each test, but not where an operator might still follow a word.
  bool after_test = (s->valid[TOKEN_RBRACK_RBRACK] || s->valid[TOKEN_AMP_AMP]) && !s->valid[TOKEN_BINARY_TEST];
  return take(s, after_test || s->valid[TOKEN_UNARY_TEST] ? TOKEN_TEST_NEWLINE : TOKEN_NEWLINE);
}

// Bash gives a heredoc that the input cuts off an empty body.
static inline Token scan_end(Scanner *s) {
  if (s->valid[TOKEN_NOTHING]) return TOKEN_NOTHING;
  start_bodies(s->memory);
  return s->memory->phase == BODY_DUE ? scan_heredoc(s) : TOKEN_END;
}

static inline Token scan_semicolon(Scanner *s) {
  if (s->valid[TOKEN_NOTHING]) return TOKEN_NOTHING;
  take(s, TOKEN_SEMI);
  // Outside `case`, `;;` is an error either way, but the message should name what was written.
  return extend_operator(s, joined_is(s, ';') ? take(s, TOKEN_SEMI_SEMI) : TOKEN_SEMI);
}

// Bash 5.3 takes `! &` and `time &` for empty commands in the background.
static Token scan_ampersand_after_prefix(Scanner *s) {
  step(&s->cursor);
  if (!joined_is(s, '&') && !joined_is(s, '>')) return TOKEN_NOTHING;
  return extend_operator(s, take(s, longer_operator(TOKEN_AMP, peek(&s->cursor))));
}

static inline Token scan_redirect(Scanner *s) {
  int32_t direction = peek(&s->cursor);
  Token token = take(s, punctuation_of(direction));
  if (joined_is(s, '(')) return scan_process_substitution(s, direction);
  token = extend_operator(s, token);
  bool is_heredoc = token == TOKEN_LT_LT || token == TOKEN_LT_LT_DASH;
  return is_heredoc && s->valid[token] ? announce_heredoc(s, token) : token;
}

static Token scan_open_parenthesis(Scanner *s) {
  take(s, TOKEN_LPAREN);
  if (!s->valid[TOKEN_ARITHMETIC_OPEN] || !joined_is(s, '(')) return TOKEN_LPAREN;
  step(&s->cursor);
  return closes_twice(s) ? TOKEN_ARITHMETIC_OPEN : TOKEN_LPAREN;
}

static inline Token scan_close_parenthesis(Scanner *s) {
  if (!s->valid[TOKEN_SUBSTITUTION_CLOSE]) return take(s, TOKEN_RPAREN);
  return close_substitution(s, take(s, TOKEN_SUBSTITUTION_CLOSE));
}

// At a `!` where a command may start. With extglob `!(a)` is a pattern, but as a whole command it is only ever meant,
// and by default read, as a negated subshell.
static Token scan_negation(Scanner *s) {
  take(s, TOKEN_BANG);
  if (!eat_joined(s, '(')) return resume_word(s, peek(&s->cursor));
  if (!pass_brackets(s, ')', 0)) return TOKEN_BANG;
  while (eat_joined(s, ' ') || eat(s, '\t')) continue;
  return word_ends_here(s) || next_is(s, '#') || next_in(s, &DIGITS) ? TOKEN_BANG : TOKEN_EXTGLOB_OPERATOR;
}

HOT Token classify_command_word(Scanner *s) {
  Spelling word = spelling_of(&s->cursor);
  Token keyword = keyword_of(word);
  if (keyword == TOKEN_NONE) return TOKEN_WORD;
  bool is_reserved = (int)keyword <= LAST_RESERVED_WORD && (s->valid[TOKEN_IF] || !s->valid[TOKEN_WORD]);
  return is_reserved || s->valid[keyword] ? keyword : TOKEN_WORD;
}

static Token classify_test_word(Scanner *s) {
  Spelling word = spelling_of(&s->cursor);
  Token keyword = keyword_of(word);
  if (keyword == TOKEN_RBRACK_RBRACK || (keyword == TOKEN_BANG && s->valid[keyword])) return keyword;
  Token operator= test_operator_of(word);
  return operator!= TOKEN_NONE && s->valid[operator] ? operator: TOKEN_TEST_OPERAND;
}

// Skips to the next token, and reads it unless it begins a word: then the result is TOKEN_WORD, with nothing read.
HOT Token scan_between_words(Scanner *s) {
  if (skip_blanks(s)) return scan_escape(s);
  if (!next_in(s, &TOKEN_STARTS)) return TOKEN_WORD;
  switch (peek(&s->cursor)) {
  case '\n': return scan_newline(s);
  case '#': return scan_comment(s);
  case '(': return scan_open_parenthesis(s);
  case ')': return scan_close_parenthesis(s);
  case '<':
  case '>': return scan_redirect(s);
  case ';': return scan_semicolon(s);
  case '&': return s->valid[TOKEN_NOTHING] ? scan_ampersand_after_prefix(s) : scan_operator(s);
  case 0: return ended(s) ? scan_end(s) : TOKEN_WORD;
  default: return scan_operator(s);
  }
}

// Where no word is a keyword.
HOT Token scan_argument(Scanner *s) {
  Token token = scan_between_words(s);
  if (token != TOKEN_WORD) return token;
  // The `-` that closes a descriptor is a word by itself: `>&-name` runs name.
  if (follows_duplication(s) && next_is(s, '-')) return take(s, TOKEN_WORD);
  return next_is(s, '[') && s->valid[TOKEN_LBRACK] ? take(s, TOKEN_LBRACK) : scan_word(s);
}

HOT Token scan_command(Scanner *s) {
  Token token = scan_between_words(s);
  if (token != TOKEN_WORD) return token;
  if (s->valid[TOKEN_BEFORE_KEYWORD] && closes_compound(s->memory->previous)) {
    bool may_be_descriptor = next_in(s, &DIGITS) || next_is(s, '{');
    if (!may_be_descriptor) return TOKEN_BEFORE_KEYWORD;
  }
  if (next_is(s, '}') && s->valid[TOKEN_BRACE_SUBSTITUTION_CLOSE]) {
    return close_substitution(s, take(s, TOKEN_BRACE_SUBSTITUTION_CLOSE));
  }
  // In `${ { a; }}` the group's brace is no word of its own.
  if (s->memory->depth > 0 && s->valid[TOKEN_RBRACE] && eat(s, '}')) {
    mark_end(&s->cursor);
    if (joined_is(s, '}') || word_ends_here(s)) return TOKEN_RBRACE;
    return resume_word(s, peek(&s->cursor));
  }
  token = next_is(s, '!') && s->valid[TOKEN_BANG] ? scan_negation(s) : scan_word(s);
  return token == TOKEN_WORD ? classify_command_word(s) : token;
}

static Token scan_test(Scanner *s) {
  Token token = scan_between_words(s);
  if (token != TOKEN_WORD) return token;
  if (s->valid[TOKEN_MISSING] && eat(s, ']')) {
    // Looks at `]]` without marking it, since the empty token must come first.
    if (eat_joined(s, ']') && (peek_joined(&s->cursor), word_ends_here(s))) return TOKEN_MISSING;
    return finish(s, TOKEN_TEXT);
  }
  token = scan_plain_word(s, false);
  return token == TOKEN_WORD ? classify_test_word(s) : token;
}
