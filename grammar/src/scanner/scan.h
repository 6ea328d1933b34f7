// The scanner's entry. It keeps no stack of contexts: the tokens that the parser accepts next say where it is.
#pragma once
#include "arithmetic.h"
#include "commands.h"
#include "parameters.h"

typedef enum {
  IN_ARGUMENTS,
  IN_COMMAND,
  IN_WORD,
  IN_STRING,
  IN_HEREDOC,
  IN_TEST,
  IN_REGEX,
  IN_GROUP,
  IN_SUBSCRIPT,
  AT_ASSIGNMENT_OPERATOR,
  AT_ASSIGNED_VALUE,
  IN_PARAMETER,
  IN_OPERAND,
  IN_PATTERN,
  IN_OFFSET,
  IN_ARITHMETIC,
  IN_ARITHMETIC_WORD,
  IN_FAULTY_ARITHMETIC,
} Mode;

static inline Mode mode_of(const bool *valid) {
  if (valid[TOKEN_STRING_CONTENT]) return IN_STRING;
  if (valid[TOKEN_HEREDOC_CONTENT]) return IN_HEREDOC;
  if (valid[TOKEN_REGEX_TEXT]) return IN_REGEX;
  if (valid[TOKEN_GROUP_TEXT]) return IN_GROUP;
  if (valid[TOKEN_SUBSCRIPT_TEXT]) return IN_SUBSCRIPT;
  if (valid[TOKEN_OPERAND_TEXT]) return IN_OPERAND;
  if (valid[TOKEN_PATTERN_TEXT]) return IN_PATTERN;
  if (valid[TOKEN_OFFSET_TEXT]) return IN_OFFSET;
  if (valid[TOKEN_FAULTY_TEXT]) return IN_FAULTY_ARITHMETIC;
  if (valid[TOKEN_ARITHMETIC_FAULT]) return IN_ARITHMETIC;
  if (valid[TOKEN_ARITHMETIC_TEXT]) return IN_ARITHMETIC_WORD;
  if (valid[TOKEN_PARAMETER_FAULT] || (valid[TOKEN_VARIABLE_NAME] && !valid[TOKEN_WORD])) return IN_PARAMETER;
  if (valid[TOKEN_PLUS_EQ]) return AT_ASSIGNMENT_OPERATOR;
  if (valid[TOKEN_WORD_END]) return valid[TOKEN_WORD] ? AT_ASSIGNED_VALUE : IN_WORD;
  if (valid[TOKEN_TEST_OPERAND] || valid[TOKEN_BINARY_TEST] || valid[TOKEN_RBRACK_RBRACK]) return IN_TEST;
  bool has_keywords = valid[TOKEN_IF] || valid[TOKEN_ESAC] || valid[TOKEN_DECLARATION_NAME];
  return valid[TOKEN_WORD] && !has_keywords ? IN_ARGUMENTS : IN_COMMAND;
}

HOT Token scan_in(Scanner *s, Mode mode) {
  switch (mode) {
  case IN_ARGUMENTS: return scan_argument(s);
  case IN_COMMAND: return scan_command(s);
  case IN_WORD: return scan_word_part(s);
  case IN_STRING: return scan_expandable(s, TOKEN_STRING_CONTENT, &STRING_STOPS);
  case IN_HEREDOC: return scan_expandable(s, TOKEN_HEREDOC_CONTENT, &HEREDOC_STOPS);
  case IN_TEST: return scan_test(s);
  case IN_REGEX: return !s->valid[TOKEN_WORD_END] && skip_blanks(s) ? scan_escape(s) : scan_regex(s);
  case IN_GROUP: return scan_nesting(s, TOKEN_GROUP_TEXT, &GROUP_STOPS, TOKEN_RPAREN);
  case IN_SUBSCRIPT: return scan_nesting(s, TOKEN_SUBSCRIPT_TEXT, &SUBSCRIPT_STOPS, TOKEN_RBRACK);
  case AT_ASSIGNMENT_OPERATOR: return scan_assignment_operator(s);
  case AT_ASSIGNED_VALUE: return scan_assigned_value(s);
  case IN_PARAMETER: return scan_parameter(s);
  case IN_OPERAND: return scan_operand(s, TOKEN_OPERAND_TEXT, &OPERAND_STOPS);
  case IN_PATTERN: return scan_operand(s, TOKEN_PATTERN_TEXT, &PATTERN_STOPS);
  case IN_OFFSET: return scan_operand(s, TOKEN_OFFSET_TEXT, &OFFSET_STOPS);
  case IN_ARITHMETIC: return scan_arithmetic(s);
  case IN_ARITHMETIC_WORD: return scan_arithmetic_part(s);
  case IN_FAULTY_ARITHMETIC: return scan_faulty_arithmetic(s);
  }
  return TOKEN_NONE;
}

// Reads the next token. It may be one that the parser does not accept, which is then the syntax error.
HOT Token scan(Scanner *s, Mode mode) {
  if (s->memory->phase != NO_BODY_DUE) return scan_heredoc(s);
  return s->memory->previous = scan_in(s, mode);
}
