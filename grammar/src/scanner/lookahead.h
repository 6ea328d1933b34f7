// Bash settles a few openers, such as `((`, by first finding their end. It only counts brackets and quotes for that,
// except inside `$(...)`, where it reads commands.
#pragma once
#include "state.h"

enum { MAX_LOOKAHEAD_DEPTH = 4096 };

// What a lookahead can be inside. A plain bracket or quote goes by the character that closes it.
enum { IN_PARENTHESIZED_COMMANDS = 1, IN_BRACED_COMMANDS, IN_CASE };

// As an outer closer: a `)` or a `]`.
enum { ANY_BRACKET = -1 };

typedef struct {
  char inside[MAX_LOOKAHEAD_DEPTH];
  unsigned depth;
  bool at_command; // Among commands: a word here may be a keyword.
} Lookahead;

static inline bool closes_compound(Token token) {
  return token == TOKEN_RPAREN || token == TOKEN_RPAREN_RPAREN || token == TOKEN_RBRACE ||
         token == TOKEN_RBRACK_RBRACK || token == TOKEN_FI || token == TOKEN_DONE || token == TOKEN_ESAC;
}

// Steps past the closing `quote`. A backslash escapes in all kinds of quotes but plain single ones.
static inline bool pass_quoted(Scanner *s, int32_t quote, const CharacterSet *stops) {
  for (;;) {
    step_until(&s->cursor, stops);
    if (eat(s, quote)) return true;
    eat(s, '\\');
    if (!eat_any(s)) return false;
  }
}

static inline void enter(Lookahead *ahead, char construct) {
  ahead->inside[ahead->depth++] = construct;
  ahead->at_command = true;
}

static inline void leave(Lookahead *ahead, bool was_compound) {
  ahead->depth--;
  ahead->at_command = was_compound;
}

// After `character`: steps over the escape or quote that it begins, or enters the string or expansion.
static void pass_quoting(Scanner *s, Lookahead *ahead, int32_t character) {
  char inside = ahead->inside[ahead->depth - 1];
  if (character == '\\') eat_any(s);
  if (character == '`') pass_quoted(s, '`', &BACKQUOTED_STOPS);
  if (character == '"') enter(ahead, '"');
  if (character == '\'' && inside != '"') pass_quoted(s, '\'', &RAW_STRING_STOPS);
  if (character != '$') return;
  int32_t next = peek_joined(&s->cursor);
  if (next == '\'' && inside != '"') step(&s->cursor), pass_quoted(s, '\'', &ANSI_C_STRING_STOPS);
  else if (next == '{' && inside != ')') step(&s->cursor), enter(ahead, '}');
  else if (eat(s, '(')) enter(ahead, peek_joined(&s->cursor) == '(' ? ')' : IN_PARENTHESIZED_COMMANDS);
  else eat(s, '$');
}

// Steps over one blank, operator, comment or piece of a word. The `)` of a case's pattern closes nothing.
static void pass_among_commands(Scanner *s, Lookahead *ahead) {
  char inside = ahead->inside[ahead->depth - 1];
  int32_t character = peek_joined(&s->cursor);
  if (character == '}' && ahead->at_command && inside == IN_BRACED_COMMANDS)
    return step(&s->cursor), leave(ahead, true);
  if (next_in(s, &METACHARACTERS)) {
    step(&s->cursor);
    if (character == '(') enter(ahead, next_is(s, '(') ? ')' : IN_PARENTHESIZED_COMMANDS);
    else if (character == ')' && inside == IN_PARENTHESIZED_COMMANDS) leave(ahead, true);
    else if (character != ' ' && character != '\t') ahead->at_command = character != '<' && character != '>';
    if (character != ')' && peek_joined(&s->cursor) == '#') step_until(&s->cursor, &LINE_STOPS);
    return;
  }
  Spelling word = 0;
  for (; !is_in(&COMMAND_TEXT_STOPS, character); character = peek_joined(&s->cursor)) {
    word = spell(word, character);
    step(&s->cursor);
  }
  Token keyword = next_in(s, &METACHARACTERS) ? keyword_of(word) : TOKEN_NONE;
  bool is_keyword = keyword == TOKEN_RBRACK_RBRACK || (ahead->at_command && (int)keyword <= TOKEN_TIME);
  ahead->at_command = is_keyword || (keyword == TOKEN_IN && inside == IN_CASE);
  if (is_keyword && keyword == TOKEN_CASE) enter(ahead, IN_CASE), ahead->at_command = false;
  else if (is_keyword && keyword == TOKEN_ESAC && inside == IN_CASE) leave(ahead, true);
  else if (is_keyword && keyword == TOKEN_LBRACE && inside == IN_BRACED_COMMANDS) enter(ahead, IN_BRACED_COMMANDS);
  else if (!next_in(s, &METACHARACTERS) && eat_any(s)) pass_quoting(s, ahead, character);
}

// Steps past the end of a `construct` that is already open. Fails at the end of the input, or where the construct
// around it closes first, at `outer_closer`.
static bool pass_brackets(Scanner *s, char construct, int32_t outer_closer) {
  Lookahead ahead;
  ahead.depth = 0;
  for (enter(&ahead, construct); ahead.depth > 0;) {
    if (ended(s) || ahead.depth == MAX_LOOKAHEAD_DEPTH) return false;
    char inside = ahead.inside[ahead.depth - 1];
    if (inside <= IN_CASE) {
      pass_among_commands(s, &ahead);
      continue;
    }
    step_until(&s->cursor, &BRACKETS_STOPS);
    int32_t character = peek(&s->cursor);
    if (!eat_any(s)) return false;
    bool is_any = outer_closer == ANY_BRACKET, counts = inside != '"';
    bool is_outer = is_any ? character == ')' || character == ']' : character == outer_closer && ahead.depth == 1;
    if (character == inside) leave(&ahead, inside == ')');
    else if (counts && outer_closer && is_outer) return false;
    else if (counts && character == '(' && (inside == ')' || outer_closer == ')' || is_any)) enter(&ahead, ')');
    else if (counts && character == '[' && (inside == ']' || is_any)) enter(&ahead, ']');
    else pass_quoting(s, &ahead, character);
  }
  return true;
}

// After `((`: is this arithmetic? Otherwise the inner parenthesis opens a subshell, and the cursor is past its end.
static inline bool closes_twice(Scanner *s) { return !pass_brackets(s, ')', 0) || peek_joined(&s->cursor) == ')'; }
