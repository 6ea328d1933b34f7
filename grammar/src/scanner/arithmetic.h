// Inside `((...))`, `$((...))` and `$[...]`. What does not fit is a fault, which the grammar accepts anywhere.
#pragma once
#include "quoting.h"

// At `)`, `]` or `;`: the token that ends the present expression, or TOKEN_NONE when this character does not.
static Token scan_arithmetic_closer(Scanner *s) {
  if (s->valid[TOKEN_MISSING]) return TOKEN_MISSING;
  if (next_is(s, ']')) return s->valid[TOKEN_RBRACK] ? take(s, TOKEN_RBRACK) : TOKEN_NONE;
  if (next_is(s, ';')) return s->valid[TOKEN_CLAUSE_SEPARATOR] ? take(s, TOKEN_CLAUSE_SEPARATOR) : TOKEN_NONE;
  // Bash does count the clauses of `for ((...))`, so this parenthesis is taken there and is a syntax error.
  if (s->valid[TOKEN_RPAREN] || s->valid[TOKEN_CLAUSE_SEPARATOR]) return take(s, TOKEN_RPAREN);
  if (!s->valid[TOKEN_RPAREN_RPAREN]) return TOKEN_NONE;
  take(s, TOKEN_RPAREN);
  return joined_is(s, ')') ? take(s, TOKEN_RPAREN_RPAREN) : TOKEN_RPAREN;
}

static inline bool next_is_quoting(Scanner *s) { return next_in(s, &QUOTES) || next_is(s, '$'); }

// An operand with an expansion in it, such as `10#$n`, is a word.
static Token scan_arithmetic_part(Scanner *s) {
  if (eat(s, '$')) return scan_dollar(s, TOKEN_ARITHMETIC_TEXT);
  if (next_in(s, &QUOTES)) return scan_enclosed_quote(s);
  mark_end(&s->cursor);
  if (!is_in(&ARITHMETIC_ATOM, peek_joined(&s->cursor)) && !next_is_quoting(s)) return TOKEN_WORD_END;
  take_until(s, &ARITHMETIC_ATOM_STOPS);
  return TOKEN_ARITHMETIC_TEXT;
}

static Token scan_arithmetic_operand(Scanner *s) {
  if (next_is_quoting(s)) return scan_arithmetic_part(s);
  bool is_number = next_in(s, &DIGITS);
  int32_t next = take_until(s, is_number ? &ARITHMETIC_ATOM_STOPS : &NAME_STOPS);
  if (next == '\\') return TOKEN_ARITHMETIC_TEXT;
  return next_is_quoting(s) ? TOKEN_ARITHMETIC_TEXT : is_number ? TOKEN_NUMBER : TOKEN_VARIABLE_NAME;
}

static Token scan_arithmetic(Scanner *s) {
  for (;; skip(&s->cursor)) {
    if (next_is_blank(s) || next_is(s, '\n')) continue;
    mark_end(&s->cursor);
    if (!eat(s, '\\')) break;
    if (!next_is(s, '\n')) return TOKEN_ARITHMETIC_FAULT;
  }
  if (ended(s)) return TOKEN_END;
  if (s->valid[TOKEN_NUMBER] && (next_in(s, &NAME) || next_is_quoting(s))) return scan_arithmetic_operand(s);
  if (next_is(s, ')') || next_is(s, ']') || next_is(s, ';')) {
    bool needs_operand = s->valid[TOKEN_NUMBER] && next_is(s, ')') && !s->valid[TOKEN_RPAREN_RPAREN];
    Token closer = needs_operand ? TOKEN_NONE : scan_arithmetic_closer(s);
    return closer == TOKEN_NONE ? TOKEN_ARITHMETIC_FAULT : closer;
  }
  if (next_is(s, '(')) return s->valid[TOKEN_LPAREN] ? take(s, TOKEN_LPAREN) : TOKEN_ARITHMETIC_FAULT;
  if (next_is(s, '"')) return TOKEN_ARITHMETIC_FAULT;
  Token token = scan_operator(s);
  if (token == TOKEN_LBRACK && !pass_brackets(s, ']', ')')) return TOKEN_ARITHMETIC_FAULT;
  return token != TOKEN_NONE && s->valid[token] ? token : TOKEN_ARITHMETIC_FAULT;
}

// After a fault, up to the end of the expression.
static Token scan_faulty_arithmetic(Scanner *s) {
  Token token = scan_enclosed(s, TOKEN_FAULTY_TEXT, &FAULTY_ARITHMETIC_STOPS);
  if (token != TOKEN_NONE) return token;
  if (next_is(s, '(')) return take(s, TOKEN_TEXT_OPEN);
  if (s->valid[TOKEN_TEXT_CLOSE]) return take(s, next_is(s, ')') ? TOKEN_TEXT_CLOSE : TOKEN_FAULTY_TEXT);
  token = scan_arithmetic_closer(s);
  return token == TOKEN_NONE ? take(s, TOKEN_FAULTY_TEXT) : token;
}
