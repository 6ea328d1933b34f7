// Words outside quotes. One with nothing special in it is a single token; any other is a run of parts.
#pragma once
#include "quoting.h"

// Reads text up to the next quote or expansion, which gives `text`, or up to the word's end, which gives `whole`.
// `any` says that the caller has read some of it already.
HOT Token scan_word_text(Scanner *s, const CharacterSet *stops, Token text, Token whole, bool any) {
  for (;; any = true) {
    any |= step_until(&s->cursor, stops);
    mark_end(&s->cursor);
    int32_t stop = peek(&s->cursor);
    if (stop == '\\') {
      // The mark stays before a continuation that ends the word. One that is followed by more of it is text.
      stop = peek_joined(&s->cursor);
      if (stop != '\\' && !ended(s) && !(is_in(&METACHARACTERS, stop) && is_in(stops, stop))) continue;
      if (stop == '(' && text == TOKEN_REGEX_TEXT && !any) return take(s, TOKEN_TEXT_OPEN);
    }
    if (is_in(&WORD_ENDS, stop) || ended(s)) return any ? whole : TOKEN_WORD_END;
    if (is_in(&QUOTES, stop)) return any ? text : scan_quote(s);
    step(&s->cursor);
    switch (stop) {
    case 0: break;
    case '$':
      if (dollar_expands(s)) return any ? text : scan_dollar(s, text);
      break;
    case '\\': return any ? text : scan_escape(s);
    case '<':
    case '>':
      if (!joined_is(s, '(')) return any ? whole : TOKEN_WORD_END;
      return any ? text : scan_process_substitution(s, stop);
    default:
      if (next_is(s, '(')) return any ? text : finish(s, TOKEN_EXTGLOB_OPERATOR);
      // tree-sitter's cursor cannot end a token before a character that it has looked past.
      if (any || !next_is(s, '\\')) break;
      mark_end(&s->cursor);
      return joined_is(s, '(') ? TOKEN_EXTGLOB_OPERATOR : next_in(s, &WORD_ENDS) ? whole : text;
    }
  }
}

HOT Token scan_word_part(Scanner *s) { return scan_word_text(s, &WORD_STOPS, TOKEN_TEXT, TOKEN_TEXT, false); }

HOT Token scan_plain_word(Scanner *s, bool any) { return scan_word_text(s, &WORD_STOPS, TOKEN_TEXT, TOKEN_WORD, any); }

// Goes on with a word after take_until has returned `next`, and so may have looked past the token's end.
HOT Token resume_word(Scanner *s, int32_t next) {
  if (next == '\\') return TOKEN_TEXT;
  return is_in(&WORD_ENDS, next) || ended(s) ? TOKEN_WORD : scan_plain_word(s, true);
}

static inline bool follows_duplication(Scanner *s) {
  return s->memory->previous == TOKEN_GT_AMP || s->memory->previous == TOKEN_LT_AMP;
}

// After digits or `{name}`, which are a descriptor if a redirect follows at once.
static inline Token scan_descriptor(Scanner *s, int32_t next) {
  if (next != '<' && next != '>') return resume_word(s, next);
  mark_end(&s->cursor);
  step(&s->cursor);
  if (joined_is(s, '(')) return TOKEN_TEXT;
  // In `2>&1>file` the 1 is the first redirect's target.
  return follows_duplication(s) ? TOKEN_WORD : TOKEN_FILE_DESCRIPTOR;
}

// In `{name[index]}`, at the first expansion or operator of the index. The token so far is text if no redirect follows.
static Token scan_indexed_descriptor(Scanner *s) {
  pass_until(s, &SIMPLE_SUBSCRIPT_STOPS);
  bool is_simple = eat(s, ']');
  if (!is_simple && ((word_ends_here(s) && !next_is(s, '(')) || !pass_brackets(s, ']', '}'))) return TOKEN_TEXT;
  if (!eat_joined(s, '}') || !(joined_is(s, '<') || next_is(s, '>'))) return TOKEN_TEXT;
  // A descriptor is one token, which would hide a command in its index. No rule accepts a bracket here.
  return is_simple ? scan_descriptor(s, peek(&s->cursor)) : TOKEN_RBRACK;
}

static Token scan_braced_descriptor(Scanner *s) {
  take(s, TOKEN_TEXT);
  int32_t next = peek_joined(&s->cursor);
  if (!is_in(&NAME, next) || is_in(&DIGITS, next)) return resume_word(s, next);
  next = take_until(s, &NAME_STOPS);
  if (eat(s, '[')) {
    next = take_until(s, &PLAIN_SUBSCRIPT_STOPS);
    if (next != ']') return word_ends_here(s) ? resume_word(s, next) : scan_indexed_descriptor(s);
    take(s, TOKEN_TEXT);
    next = peek_joined(&s->cursor);
  }
  if (next != '}') return resume_word(s, next);
  take(s, TOKEN_TEXT);
  return scan_descriptor(s, peek_joined(&s->cursor));
}

// Before the command's name: `name=`, `name+=` and `name[` begin an assignment.
HOT Token scan_assignment_name(Scanner *s) {
  int32_t next = take_until(s, &NAME_STOPS);
  if (next == '=' || next == '[') return TOKEN_VARIABLE_NAME;
  if (next != '+') return resume_word(s, next);
  step(&s->cursor);
  if (next_is(s, '=')) return TOKEN_VARIABLE_NAME;
  if (next_is(s, '\\')) return joined_is(s, '=') ? TOKEN_VARIABLE_NAME : TOKEN_TEXT;
  return next_is(s, '(') ? TOKEN_TEXT : scan_plain_word(s, true);
}

// In the arguments of `declare` and its kind: `name=(` begins an array.
static Token scan_array_name(Scanner *s) {
  int32_t next = take_until(s, &NAME_STOPS);
  if (next != '=' && next != '+' && next != '[') return resume_word(s, next);
  if (eat(s, '[')) {
    pass_until(s, &SIMPLE_SUBSCRIPT_STOPS);
    // The subscript may have held a `$name`, so unless this is an array the token ends before it.
    bool is_array = eat(s, ']') && (eat_joined(s, '+'), eat_joined(s, '=')) && joined_is(s, '(');
    return is_array ? finish(s, TOKEN_ARRAY_NAME) : TOKEN_TEXT;
  }
  if (eat(s, '+') && (next_is(s, '(') || (next_is(s, '\\') && !joined_is(s, '=')))) return TOKEN_TEXT;
  if (!eat(s, '=')) return scan_plain_word(s, true);
  mark_end(&s->cursor);
  return joined_is(s, '(') ? TOKEN_ARRAY_NAME : resume_word(s, peek(&s->cursor));
}

// The first token of a word in a command.
HOT Token scan_word(Scanner *s) {
  if (next_in(s, &DIGITS)) return scan_descriptor(s, take_until(s, &DIGITS_STOPS));
  if (next_is(s, '{')) return scan_braced_descriptor(s);
  if (s->valid[TOKEN_VARIABLE_NAME] && next_in(s, &NAME)) return scan_assignment_name(s);
  if (s->valid[TOKEN_ARRAY_NAME] && next_in(s, &NAME)) return scan_array_name(s);
  return scan_plain_word(s, false);
}

// After a name or a subscript, where `=` or `+=` makes an assignment and anything else goes on with the word.
static Token scan_assignment_operator(Scanner *s) {
  mark_end(&s->cursor);
  bool is_continued = next_is(s, '\\');
  if (eat_joined(s, '\\')) return scan_escape(s);
  if (is_continued && word_ends_here(s)) return TOKEN_WORD_END;
  if (next_is(s, '[') && s->valid[TOKEN_LBRACK]) return take(s, TOKEN_LBRACK);
  if (next_is(s, '=')) return take(s, TOKEN_EQ);
  if (!eat(s, '+')) return is_continued ? finish(s, TOKEN_TEXT) : scan_word_part(s);
  mark_end(&s->cursor);
  if (joined_is(s, '(')) return TOKEN_EXTGLOB_OPERATOR;
  return next_is(s, '=') ? take(s, TOKEN_PLUS_EQ) : TOKEN_TEXT;
}

// Right after `=`, where a blank means that there is no value.
static inline Token scan_assigned_value(Scanner *s) {
  Token token = scan_plain_word(s, false);
  bool opens_array = token == TOKEN_WORD_END && next_is(s, '(') && s->valid[TOKEN_LPAREN];
  return opens_array ? take(s, TOKEN_LPAREN) : token;
}

// After `=~`, where `|` is ordinary and parentheses hold even blanks.
static Token scan_regex(Scanner *s) {
  if (next_is(s, '(')) return take(s, TOKEN_TEXT_OPEN);
  return scan_word_text(s, &REGEX_STOPS, TOKEN_REGEX_TEXT, TOKEN_REGEX_TEXT, eat(s, '|'));
}
