// The WASM core: text goes in as UTF-16, and batches of records come out. It has no imports and no allocator.
// On an error it keeps the complete lines, as Bash does, and goes on past the missing closer or the line at fault.
#include "machine.h"
#include "zsh.h"
#include <stddef.h>

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(name)))
#else
#define EXPORT(name)
#endif

enum {
  BYTE_ORDER_MARK = 0xfeff,
  MAX_ERRORS = 1000,
  // Lookahead reads text again. Bounding its total keeps the time linear, whatever the input.
  LOOKAHEAD_PER_CHARACTER = 16,
  // Given once, to the script itself: it may hold any number of the other texts.
  LOOKAHEAD_ALLOWANCE = 1 << 24,
};

// The parser as it stood after the last complete line.
typedef struct {
  Frame *top;
  const uint16_t *at;
  uint32_t height, heredocs_seen;
} Checkpoint;

static const uint16_t *text, *text_end, *position;
static uint32_t origin; // The offset of `text` in the script that holds it.
static Machine machine;
static Memory memory;
static Checkpoint checkpoint;
static int32_t lookahead_left;
static uint32_t errors;
static bool is_zsh, closes_blocks;

static inline uint32_t offset_of(const uint16_t *at) { return origin + (at - text); }

static inline bool is_extra(Token token) {
  return token == TOKEN_COMMENT || token == TOKEN_HEREDOC_BODY || token == TOKEN_QUOTED_HEREDOC_BODY ||
         token == TOKEN_HEREDOC_END || token == TOKEN_TEST_NEWLINE;
}

// Feeds a token that the text lacks, if the parser accepts it.
static bool supply(Token token) {
  return machine.state->accepted[token] && feed(&machine, token, machine.end, machine.end, 0);
}

// Names the innermost construct that waits for a token which the parser would now accept.
static void report_open_construct(void) {
  for (const Frame *frame = machine.top; frame > frames; frame--) {
    for (uint32_t pair = 0; pair < PAIR_COUNT; pair++) {
      if (PAIRS[pair].opener != frame->token || !machine.state->accepted[PAIRS[pair].closer]) continue;
      return emit(&machine, KIND_OPEN_CONSTRUCT, frame->start, frame->start, pair);
    }
  }
}

static bool some_construct_awaits(Token token) {
  if (token == TOKEN_SEMI_SEMI || token == TOKEN_SEMI_AMP || token == TOKEN_SEMI_SEMI_AMP) token = TOKEN_ESAC;
  if (token == TOKEN_ELIF || token == TOKEN_ELSE) token = TOKEN_FI;
  for (const Frame *frame = machine.top; frame > frames; frame--) {
    for (const Pair *pair = PAIRS; pair < PAIRS + PAIR_COUNT; pair++) {
      Token closer = pair->closer == TOKEN_SUBSTITUTION_CLOSE ? TOKEN_RPAREN : pair->closer;
      if (pair->opener == frame->token && closer == token) return true;
    }
  }
  return token == TOKEN_END;
}

// In `f() { if a; then b; }` the `}` belongs to the function, so the `if` is taken to have ended before it.
static bool close_block_before(Token token) {
  static const Token CLOSERS[] = {TOKEN_FI, TOKEN_DONE, TOKEN_ESAC, TOKEN_RBRACE};
  // The brace of `${name` closes no block, and a failed expansion leaves no later command to read.
  if (!machine.state->accepted[TOKEN_IF] && !machine.state->accepted[TOKEN_ESAC]) return false;
  if (!some_construct_awaits(token)) return false;
  for (size_t i = 0; i < sizeof CLOSERS / sizeof *CLOSERS; i++) {
    if (supply(CLOSERS[i])) return supply(TOKEN_NEWLINE), true;
  }
  return false;
}

// Reports `token`, which lies between `start` and `end`. Unless a missing closer explains it, skips from the
// checkpoint to the end of the token's line.
__attribute__((noinline)) static void recover(uint32_t kind, Token token, const uint16_t *start, const uint16_t *end) {
  uint32_t expectation = machine.state->expectation;
  if (kind == KIND_UNEXPECTED) {
    // Ending the word and the command in hand brings the parser to the token that the construct around them needs.
    supply(TOKEN_WORD_END);
    supply(TOKEN_NEWLINE);
    report_open_construct();
  }
  emit(&machine, kind, offset_of(start), offset_of(end), expectation);

  position = start;
  if (++errors < MAX_ERRORS && kind == KIND_UNEXPECTED && closes_blocks && close_block_before(token)) return;

  const uint16_t *from = checkpoint.at;
  while (*from == ' ' || *from == '\t') from++;
  // An expansion that fails in a heredoc ends its whole body.
  bool gives_up = kind == KIND_PAST_LIMIT || frames[0].state == &states[HEREDOC_STATE] || errors == MAX_ERRORS;
  position = gives_up ? text_end : *start == '\n' ? start : end;
  while (position < text_end && *position != '\n') position++;
  emit(&machine, KIND_SKIPPED, offset_of(from), offset_of(position), checkpoint.height);

  machine.top = checkpoint.top;
  machine.state = machine.top->state;
  machine.height = checkpoint.height + 1;
  __builtin_memset(&memory, 0, offsetof(Memory, heredocs));
  memory.heredocs_seen = checkpoint.heredocs_seen;
}

// Most tokens are plain arguments, each of which leaves the parser in the state it was in. One search finds the ends
// of several, so they are taken here. Anything else, a comment or a descriptor included, is left to the scanner.
HOT const uint16_t *take_plain_arguments(Machine *m, const uint16_t *at) {
  while (*at == ' ' && m->out < records + BATCH) {
    const uint16_t *window = at + 1;
    uint32_t stops;
    while (!(stops = find_stops(window, &WORD_STOPS))) window += CURSOR_REACH;
    do {
      const uint16_t *end = window + __builtin_ctz(stops);
      if (end == at + 1 || at[1] == '#' || !(is_in(&WORD_ENDS, *end) || end == text_end)) return at;
      m->end = offset_of(end);
      emit(m, KIND_WORD, offset_of(at + 1), m->end, 0);
      m->height++;
      at = end;
    } while (*at == ' ' && (stops &= stops - 1));
  }
  return at;
}

// Parses on until the batch is full. Returns the number of records, negated when more will follow.
EXPORT("resume") int32_t resume(void) {
  Machine m = machine;
  m.out = records;
  Scanner s = {.cursor = {.token_end = position, .text_end = text_end}, .memory = &memory};
  Cursor *cursor = &s.cursor;
  const bool zsh = is_zsh;

  while (m.out < records + BATCH) {
    const State *state = m.state;
    if (state->repeats_words && !zsh) cursor->token_end = take_plain_arguments(&m, cursor->token_end);
    cursor->at = cursor->token_start = cursor->token_end;
    if (state < states + CHECKPOINT_STATES)
      checkpoint = (Checkpoint){m.top, cursor->at, m.height, memory.heredocs_seen};
    s.valid = state->accepted;
    s.detail = 0;
    cursor->continuation = NULL;
    Token previous = memory.previous;
    Token token = __builtin_expect(zsh, false) ? scan_zsh(&s, state->mode) : TOKEN_NONE;
    if (token == TOKEN_NONE) {
      token = scan(&s, state->mode);
      if (zsh) memory.previous = token = revise_for_zsh(&s, token, state->mode, previous);
    } else memory.previous = token;
    if (holds_continuation(cursor) && !is_extra(token)) s.detail = HAS_ESCAPES;
    uint32_t start = offset_of(cursor->token_start), end = offset_of(cursor->token_end);
    lookahead_left -= cursor->at - cursor->token_end;
    // Some frames stay free for the tokens that `recover` supplies.
    bool is_past_limit = lookahead_left < 0 || m.top >= frames + MAX_FRAMES - 5;

    if (state->actions[token] != REFUSES && !is_past_limit) {
      if (!feed(&m, token, start, end, s.detail)) return m.out - records;
    } else if (is_extra(token) && !is_past_limit) {
      if (TOKEN_KINDS[token] != KIND_NONE) emit(&m, TOKEN_KINDS[token], start, end, s.detail);
    } else {
      uint32_t kind = token == TOKEN_UNCLOSED ? KIND_UNCLOSED_QUOTE : KIND_UNEXPECTED;
      machine = m;
      if (is_past_limit || token == TOKEN_NONE) kind = KIND_PAST_LIMIT;
      recover(kind, token, cursor->token_start, cursor->token_end);
      m = machine;
      cursor->token_end = position;
      if (position == text_end && m.out[-1].kind == KIND_SKIPPED) return m.out - records;
    }
  }
  machine = m;
  position = cursor->token_end;
  return records - m.out;
}

// Starts on `length` code units at `source`, and gives the first batch.
// CURSOR_REACH more units after them must be there to read and write.
EXPORT("start") int32_t start(uint16_t *source, uint32_t length, uint32_t source_origin, Entry entry, Flags flags) {
  source[length] = 0;
  text = source;
  text_end = source + length;
  origin = source_origin;
  position = source + (entry == SCRIPT && *source == BYTE_ORDER_MARK);
  lookahead_left = (entry == SCRIPT ? LOOKAHEAD_ALLOWANCE : 0) + LOOKAHEAD_PER_CHARACTER * length;
  errors = open_braces = 0;
  is_zsh = flags & FLAG_ZSH;
  closes_blocks = entry == SCRIPT && !(flags & FLAG_STRICT);
  frames[0].state = state_numbered(entry == HEREDOC ? HEREDOC_STATE : SCRIPT_STATE);
  machine = (Machine){.top = frames, .state = frames[0].state};
  __builtin_memset(&memory, 0, offsetof(Memory, heredocs));
  return resume();
}

#ifdef __wasm__
// The text goes last, where the memory can grow.
extern uint16_t __heap_base[];
EXPORT("text") uint16_t *address_of_text(void) { return __heap_base; }
#endif

EXPORT("records") const Record *address_of_records(void) { return records; }
