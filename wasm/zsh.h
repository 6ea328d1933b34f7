// Where zsh reads text otherwise than Bash. The grammar's rules for zsh all start with a token that only this file
// gives. It looks at the text before and after the scanner does, which tree-sitter's cursor cannot do.
#pragma once
#include "states.h"

enum { IS_ADORNED = 1 }; // A scanner's detail: the token is more than `$name`.

// How many `{` the parts of the present word have left open, as in `{a,"b"}`.
static uint32_t open_braces;

static inline bool ends_word(Scanner *s, const uint16_t *at) {
  return is_in(&METACHARACTERS, *at) || at == s->cursor.text_end;
}

static const uint16_t *past(const uint16_t *at, const CharacterSet *set) {
  while (is_in(set, *at)) at++;
  return at;
}

static const uint16_t *past_blanks(const uint16_t *at) {
  while (*at == ' ' || *at == '\t' || (*at == '\\' && at[1] == '\n')) at += *at == '\\' ? 2 : 1;
  return at;
}

// The end of `spelling` if the text at `at` starts with it, or else null.
static const uint16_t *match(const uint16_t *at, const char *spelling) {
  while (*spelling)
    if (*at++ != *spelling++) return NULL;
  return at;
}

static Token end_at(Scanner *s, const uint16_t *end, Token token) {
  s->cursor.at = end;
  return finish(s, token);
}

typedef struct {
  char spelling[9];
  Token token;
} Spelled;

// Longest first. Each is read as the Bash operator that does the same but for overriding `noclobber` or disowning.
static const Spelled OPERATORS[] = {
    {"&>>|", TOKEN_AMP_GT_GT}, {"&>>!", TOKEN_AMP_GT_GT}, {">>&|", TOKEN_AMP_GT_GT},   {">>&!", TOKEN_AMP_GT_GT},
    {">>&", TOKEN_AMP_GT_GT},  {">>|", TOKEN_GT_GT},      {">>!", TOKEN_GT_GT},        {"&>|", TOKEN_AMP_GT},
    {"&>!", TOKEN_AMP_GT},     {">&|", TOKEN_AMP_GT},     {">&!", TOKEN_AMP_GT},       {">!", TOKEN_GT_PIPE},
    {"&|", TOKEN_AMP},         {"&!", TOKEN_AMP},         {";|", TOKEN_SEMI_SEMI_AMP},
};

static const Spelled KEYWORDS[] = {
    {"repeat", TOKEN_REPEAT},
    {"foreach", TOKEN_FOREACH},
    {"end", TOKEN_FOREACH_END},
    {"always", TOKEN_ALWAYS},
};

// The keyword of either shell at the cursor, which stays where it is. `end` gets the keyword's end.
static Token peek_keyword(Scanner *s, const uint16_t **end) {
  const uint16_t *at = s->cursor.at;
  for (const Spelled *each = KEYWORDS; each < KEYWORDS + sizeof KEYWORDS / sizeof *KEYWORDS; each++) {
    if ((*end = match(at, each->spelling)) && ends_word(s, *end)) return each->token;
  }
  for (*end = at; *end <= at + sizeof(Spelling) && !ends_word(s, *end);) ++*end;
  Token keyword = *end == at ? TOKEN_NONE : keyword_of(spell_each(at, *end - at));
  return (int)keyword <= LAST_RESERVED_WORD ? keyword : TOKEN_NONE;
}

static bool closes_block(Token keyword) {
  return keyword == TOKEN_RBRACE || keyword == TOKEN_THEN || keyword == TOKEN_ELIF || keyword == TOKEN_ELSE ||
         keyword == TOKEN_FI || keyword == TOKEN_DO || keyword == TOKEN_DONE || keyword == TOKEN_FOREACH_END;
}

// `2>` or `{name}>`
static bool starts_descriptor(const uint16_t *at) {
  const uint16_t *end = *at == '{' ? past(at + 1, &NAME) : past(at, &DIGITS);
  if (*at == '{' && *end++ != '}') return false;
  return *end == '<' || *end == '>';
}

// The end of the pattern `<1-9>`, in which either number may be missing, or else null.
static const uint16_t *match_number_range(const uint16_t *at) {
  if (*at != '<' || *(at = past(at + 1, &DIGITS)) != '-') return NULL;
  return match(past(at + 1, &DIGITS), ">");
}

// `(a|b)` and the qualifiers in `*(N)` are read as an extglob whose operator is empty.
static inline bool opens_group(const uint16_t *at) { return *at == '(' && at[1] != ')'; }

// At a `(` that starts a case item: is it the item's own, as in `(a|b)`, or a group's, as in `(a|b)*)`?
static Token scan_case_parenthesis(Scanner *s) {
  step(&s->cursor);
  bool is_group = pass_brackets(s, ')', 0) && (!word_ends_here(s) || next_is(s, ')') || next_is(s, '|'));
  s->cursor.token_end += !is_group;
  return is_group ? TOKEN_EXTGLOB_OPERATOR : TOKEN_LPAREN;
}

static Token scan_zsh_command_start(Scanner *s) {
  const uint16_t *at = s->cursor.at, *end;
  Token keyword = peek_keyword(s, &end);
  if (s->valid[TOKEN_EMPTY] && (closes_block(keyword) || (*at == ')' && !s->valid[TOKEN_RPAREN]))) return TOKEN_EMPTY;
  if (s->valid[TOKEN_ANONYMOUS]) {
    const uint16_t *next = keyword == TOKEN_FUNCTION ? past_blanks(end) : at;
    if (match(next, "()")) return end_at(s, next + 2, TOKEN_ANONYMOUS);
    if (next != at && *next == '{') return end_at(s, end, TOKEN_ANONYMOUS);
  }
  if (keyword == TOKEN_RBRACE && s->valid[TOKEN_ESAC]) return take(s, TOKEN_ESAC);
  if (s->valid[keyword]) return end_at(s, end, keyword);
  return *at == '{' && !starts_descriptor(at) ? take(s, TOKEN_LBRACE) : TOKEN_NONE;
}

// At a word where none can be an argument: after a compound command, or after the head of one.
static Token scan_zsh_keyword(Scanner *s) {
  const uint16_t *at = s->cursor.at, *end;
  Token keyword = peek_keyword(s, &end);
  if (s->valid[keyword]) return end_at(s, end, keyword);
  if (*at == '(' && s->valid[TOKEN_LIST_OPEN]) return take(s, TOKEN_LIST_OPEN);
  if (next_in(s, &NAME) && s->valid[TOKEN_NEXT_VARIABLE]) return end_at(s, past(at, &NAME), TOKEN_NEXT_VARIABLE);
  if (starts_descriptor(at)) return TOKEN_NONE;
  if (*at == '{') {
    if (s->valid[TOKEN_LBRACE]) return take(s, TOKEN_LBRACE);
    if (s->valid[TOKEN_BODY_OPEN]) return take(s, TOKEN_BODY_OPEN);
    if (s->valid[TOKEN_IN]) return take(s, TOKEN_IN);
  }
  if (s->valid[TOKEN_SHORT_END]) return TOKEN_SHORT_END;
  if (s->valid[TOKEN_BEFORE_KEYWORD]) return TOKEN_BEFORE_KEYWORD;
  return s->valid[TOKEN_SHORT_START] && !(*at == '(' && s->valid[TOKEN_LPAREN]) ? TOKEN_SHORT_START : TOKEN_NONE;
}

static Token scan_zsh_word_start(Scanner *s) {
  const uint16_t *at = s->cursor.at, *end;
  if (match(at, "=(")) return open_substitution(s, end_at(s, at + 2, TOKEN_LT_LPAREN));
  if ((end = match_number_range(at))) return end_at(s, end, TOKEN_TEXT);
  if (!opens_group(at) || s->valid[TOKEN_ARITHMETIC_OPEN]) return TOKEN_NONE;
  if (s->valid[TOKEN_ESAC]) return scan_case_parenthesis(s);
  // After a command's name, a `(` could also be that of a function's definition.
  return !s->valid[TOKEN_LPAREN] || s->valid[TOKEN_PIPE] ? TOKEN_EXTGLOB_OPERATOR : TOKEN_NONE;
}

static Token scan_zsh_between_words(Scanner *s) {
  const uint16_t *at = past_blanks(s->cursor.at), *end;
  // A `;` may stand wherever a line may break.
  bool is_in_case = s->valid[TOKEN_IN] || s->valid[TOKEN_ESAC];
  bool skips_semicolons = (s->valid[TOKEN_IF] || s->valid[TOKEN_SHORT_START] || is_in_case) && !s->valid[TOKEN_SEMI];
  while (skips_semicolons && !s->valid[TOKEN_NOTHING] && *at == ';' && !is_in(&AFTER_SEMICOLON, at[1])) {
    at = past_blanks(at + 1);
  }
  s->cursor.at = s->cursor.token_start = s->cursor.token_end = at;

  // A `}` closes its group even among arguments: `{ a }`.
  bool is_brace = *at == '}' && ends_word(s, at + 1);
  bool ends_command = ended(s) || (next_in(s, &COMMAND_ENDS) && !match(at, "&&") && !match(at, "&>"));
  if (s->valid[TOKEN_SHORT_END] && (is_brace || ends_command)) return TOKEN_SHORT_END;
  if (s->valid[TOKEN_BEFORE_KEYWORD] && is_brace) return TOKEN_BEFORE_KEYWORD;
  for (const Spelled *each = OPERATORS; each < OPERATORS + sizeof OPERATORS / sizeof *OPERATORS; each++) {
    if (s->valid[each->token] && (end = match(at, each->spelling))) return end_at(s, end, each->token);
  }
  if (s->valid[TOKEN_IF] && s->valid[TOKEN_WORD]) return scan_zsh_command_start(s);
  if (is_brace) return take(s, s->valid[TOKEN_ESAC] ? TOKEN_ESAC : TOKEN_RBRACE);
  if (s->valid[TOKEN_TEXT]) return scan_zsh_word_start(s);
  return next_in(s, &TOKEN_STARTS) && *at != '(' ? TOKEN_NONE : scan_zsh_keyword(s);
}

// After `${`: the flags in `${(j:,:)name}`, `${=name}` and `${+name}`, a nested expansion, or no name at all.
static Token scan_zsh_parameter(Scanner *s) {
  const uint16_t *start = s->cursor.at;
  if (s->valid[TOKEN_PARAMETER_FLAGS]) {
    for (bool is_open = eat(s, '('); is_open && !eat(s, ')');) {
      bool takes_text = next_in(s, &FLAGS_WITH_TEXT);
      if (!eat_any(s)) return TOKEN_PARAMETER_FAULT;
      if (!takes_text) continue;
      int32_t opener = peek(&s->cursor);
      // A NUL also follows the text, and must not pass for a delimiter there.
      if (opener == 0) return TOKEN_PARAMETER_FAULT;
      int32_t closer = opener == '(' ? ')' : opener == '[' || opener == '{' || opener == '<' ? opener + 2 : opener;
      while (eat_any(s) && !eat(s, closer)) continue;
    }
    const uint16_t *end = past(s->cursor.at, &SHORT_FLAGS);
    if (match(end, "#${") || match(end, "#$(") || match(end, "#\"")) end++;
    if (end > start) return end_at(s, end, TOKEN_PARAMETER_FLAGS);
  }
  if (!s->valid[TOKEN_NESTED]) return TOKEN_NONE;
  if (match(start, "${") || match(start, "$(") || *start == '"') return TOKEN_NESTED;
  return *start == ':' || *start == '}' ? TOKEN_VARIABLE_NAME : TOKEN_NONE;
}

// Gives a token that only zsh has, or TOKEN_NONE to leave the text to the scanner.
__attribute__((noinline)) static Token scan_zsh(Scanner *s, Mode mode) {
  if (s->memory->phase != NO_BODY_DUE) return TOKEN_NONE;
  if (s->memory->previous == TOKEN_SUBSCRIPTED_NAME) return take(s, TOKEN_LBRACK);
  const uint16_t *at = s->cursor.at, *end;
  switch (mode) {
  case IN_ARGUMENTS:
  case IN_COMMAND:
  case IN_TEST: return s->memory->previous == TOKEN_NESTED ? TOKEN_NONE : scan_zsh_between_words(s);
  case IN_WORD:
    if (*at == '}' && open_braces == 0 && ends_word(s, at + 1)) return TOKEN_WORD_END;
    if ((end = match_number_range(at))) return end_at(s, end, TOKEN_TEXT);
    return opens_group(at) ? TOKEN_EXTGLOB_OPERATOR : TOKEN_NONE;
  case IN_PARAMETER: return scan_zsh_parameter(s);
  default: return TOKEN_NONE;
  }
}

// Without braces, a parameter may still have flags, modifiers or a subscript: `$#name`, `$name:t`, `$name[1]`.
static Token extend_expansion(Scanner *s) {
  const uint16_t *name = past(s->cursor.token_start + 1, &SHORT_FLAGS), *end = s->cursor.token_end;
  name += *name == '#';
  if (is_in(&NAME, *name) && name >= end - 1) end = past(name, is_in(&DIGITS, *name) ? &DIGITS : &NAME);
  if (!is_in(&NAME, end[-1]) && end[-1] != '@' && end[-1] != '*') return TOKEN_SIMPLE_EXPANSION;
  Token token = *end == '[' ? TOKEN_SUBSCRIPTED_NAME : TOKEN_SIMPLE_EXPANSION;
  while (*end == ':' && is_in(&MODIFIERS, end[1])) end += 2;
  if (end != s->cursor.token_end) s->detail = IS_ADORNED;
  // The cursor stays as far as the scanner has read, since the core charges that distance as lookahead.
  if (end > s->cursor.at) s->cursor.at = end;
  s->cursor.token_end = end;
  return token;
}

// The scanner takes `$=name` for text. Cuts the text before it, or reads it if it comes first.
static Token cut_at_expansion(Scanner *s, Token token) {
  const uint16_t *start = s->cursor.token_start, *end = s->cursor.token_end;
  for (const uint16_t *at = start; at < end; at += *at == '\\' ? 2 : 1) {
    if (*at != '$' || !is_in(&SHORT_FLAGS, at[1]) || !is_in(&NAME, *past(at + 1, &SHORT_FLAGS))) continue;
    s->cursor.token_end = at == start ? at + 1 : at;
    return at == start ? extend_expansion(s) : token == TOKEN_WORD || token == TOKEN_TEST_OPERAND ? TOKEN_TEXT : token;
  }
  return token;
}

// A word goes on into a group or a range of numbers, and leaves out a last `}` that closes no `{` of its own.
static Token revise_text(Scanner *s, Token token, Mode mode, Token previous) {
  const uint16_t *start = s->cursor.token_start, *end = s->cursor.token_end;
  // A whole word may stand in a substitution, between the parts of another.
  uint32_t own_braces = 0, *braces = token == TOKEN_WORD ? &own_braces : &open_braces;
  for (const uint16_t *at = start; at < end; at++) {
    if (*at == '{') ++*braces;
    else if (*at == '}' && *braces > 0) --*braces;
    else if (*at == '}' && at > start && ends_word(s, at + 1) && mode != AT_ASSIGNED_VALUE) return end_at(s, at, token);
  }
  bool is_variable = previous == TOKEN_FOR || previous == TOKEN_FOREACH;
  if ((!opens_group(end) || is_variable) && !match_number_range(end)) return token;
  open_braces += own_braces;
  return TOKEN_TEXT;
}

// Amends a token that the scanner has read as Bash would.
__attribute__((noinline)) static Token revise_for_zsh(Scanner *s, Token token, Mode mode, Token previous) {
  if (token == TOKEN_SIMPLE_EXPANSION) return extend_expansion(s);
  if (token == TOKEN_EXTGLOB_OPERATOR) return TOKEN_TEXT;
  bool is_text = token == TOKEN_WORD || token == TOKEN_TEXT || token == TOKEN_TEST_OPERAND;
  if (is_text || token == TOKEN_STRING_CONTENT) token = cut_at_expansion(s, token);
  bool is_expansion = token == TOKEN_SIMPLE_EXPANSION || token == TOKEN_SUBSCRIPTED_NAME;
  return is_text && !is_expansion && s->valid[TOKEN_TEXT] ? revise_text(s, token, mode, previous) : token;
}
