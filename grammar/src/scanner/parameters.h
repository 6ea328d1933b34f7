// Inside `${...}`.
#pragma once
#include "quoting.h"

// `#` and `!` are prefixes in `${#name}` and `${!name}`, and parameters themselves in `${#}` and `${!-default}`.
static Token scan_prefix_or_name(Scanner *s) {
  Token prefix = take(s, punctuation_of(peek(&s->cursor)));
  if (is_in(&NAME, peek_joined(&s->cursor))) return prefix;
  if (!next_in(s, &SPECIAL_PARAMETERS)) return TOKEN_VARIABLE_NAME;
  if (prefix == TOKEN_BANG) return next_is(s, '-') ? TOKEN_VARIABLE_NAME : prefix;
  step(&s->cursor);
  return joined_is(s, '}') ? prefix : TOKEN_VARIABLE_NAME;
}

static Token scan_parameter_name(Scanner *s) {
  if (s->valid[TOKEN_POUND] && (next_is(s, '#') || next_is(s, '!'))) return scan_prefix_or_name(s);
  if (next_in(s, &NAME)) {
    take_until(s, next_in(s, &DIGITS) ? &DIGITS_STOPS : &NAME_STOPS);
    return TOKEN_VARIABLE_NAME;
  }
  if (!eat(s, '$')) return next_in(s, &SPECIAL_PARAMETERS) ? take(s, TOKEN_VARIABLE_NAME) : TOKEN_PARAMETER_FAULT;
  // In `${${a}}` the inner expansion still owns its brace.
  return next_in(s, &AFTER_DOLLAR_OPENERS) ? TOKEN_PARAMETER_FAULT : finish(s, TOKEN_VARIABLE_NAME);
}

// From the `${` up to and including the operator.
static Token scan_parameter(Scanner *s) {
  mark_end(&s->cursor);
  while (eat(s, '\\')) {
    if (!next_is(s, '\n')) return TOKEN_PARAMETER_FAULT;
    skip(&s->cursor);
    mark_end(&s->cursor);
  }
  if (s->valid[TOKEN_VARIABLE_NAME]) return scan_parameter_name(s);
  if (next_is(s, '}')) return take(s, TOKEN_RBRACE);
  Token first = punctuation_of(peek(&s->cursor));
  if (first == TOKEN_NONE || !s->valid[first]) return TOKEN_PARAMETER_FAULT;
  if (first != TOKEN_LBRACK) return scan_operator(s);
  take(s, first);
  return pass_brackets(s, ']', '}') ? first : TOKEN_PARAMETER_FAULT;
}

// After the operator. In a pattern or an offset, a `/` or `:` separates the second operand if the parser wants one.
static Token scan_operand(Scanner *s, Token text, const CharacterSet *stops) {
  Token token = scan_enclosed(s, text, stops);
  if (token != TOKEN_NONE) return token;
  if (next_is(s, '}')) return take(s, TOKEN_RBRACE);
  Token separator = punctuation_of(peek(&s->cursor));
  return take(s, s->valid[separator] ? separator : text);
}
