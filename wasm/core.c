// The WASM core: text goes in as UTF-16, and batches of records come out. It has no imports and no allocator.
// On an error it keeps the complete lines, as Bash does, skips to the end of the line at fault, and goes on.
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
static bool is_zsh;

static inline uint32_t offset_of(const uint16_t *at) { return origin + (at - text); }

static inline bool is_extra(Token token) {
  return token == TOKEN_COMMENT || token == TOKEN_HEREDOC_BODY || token == TOKEN_QUOTED_HEREDOC_BODY ||
         token == TOKEN_HEREDOC_END || token == TOKEN_TEST_NEWLINE;
}

// Ends the word and the command in hand, which brings the parser to the token that the construct around them needs.
static void report_open_construct(void) {
  static const Token ENDINGS[] = {TOKEN_WORD_END, TOKEN_NEWLINE};
  Record *out = machine.out;
  for (size_t i = 0; i < sizeof ENDINGS / sizeof *ENDINGS; i++) {
    if (machine.state->accepted[ENDINGS[i]]) feed(&machine, ENDINGS[i], machine.end, machine.end, 0);
    machine.out = out;
  }
  for (const Frame *frame = machine.top; frame > frames; frame--) {
    for (uint32_t pair = 0; pair < PAIR_COUNT; pair++) {
      if (PAIRS[pair].opener != frame->token || !machine.state->accepted[PAIRS[pair].closer]) continue;
      return emit(&machine, KIND_OPEN_CONSTRUCT, frame->start, frame->start, pair);
    }
  }
}

// Reports the token between `start` and `end`, and skips from the checkpoint to the end of the token's line.
__attribute__((noinline)) static void recover(uint32_t kind, const uint16_t *start, const uint16_t *end) {
  uint32_t expectation = machine.state->expectation;
  if (kind == KIND_UNEXPECTED) report_open_construct();
  emit(&machine, kind, offset_of(start), offset_of(end), expectation);

  const uint16_t *from = checkpoint.at;
  while (*from == ' ' || *from == '\t') from++;
  // An expansion that fails in a heredoc ends its whole body.
  bool gives_up = kind == KIND_PAST_LIMIT || frames[0].state == &states[HEREDOC_STATE] || ++errors == MAX_ERRORS;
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
    Token previous = memory.previous;
    Token token = __builtin_expect(zsh, false) ? scan_zsh(&s, state->mode) : TOKEN_NONE;
    if (token == TOKEN_NONE) {
      token = scan(&s, state->mode);
      if (zsh) memory.previous = token = revise_for_zsh(&s, token, state->mode, previous);
    } else memory.previous = token;
    uint32_t start = offset_of(cursor->token_start), end = offset_of(cursor->token_end);
    lookahead_left -= cursor->at - cursor->token_end;
    // Two frames stay free for report_open_construct.
    bool is_past_limit = lookahead_left < 0 || m.top >= frames + MAX_FRAMES - 3;

    if (state->actions[token] != REFUSES && !is_past_limit) {
      if (!feed(&m, token, start, end, s.detail)) return m.out - records;
    } else if (is_extra(token) && !is_past_limit) {
      if (TOKEN_KINDS[token] != KIND_NONE) emit(&m, TOKEN_KINDS[token], start, end, s.detail);
    } else {
      uint32_t kind = token == TOKEN_UNCLOSED ? KIND_UNCLOSED_QUOTE : KIND_UNEXPECTED;
      machine = m;
      recover(is_past_limit || token == TOKEN_NONE ? KIND_PAST_LIMIT : kind, cursor->token_start, cursor->token_end);
      m = machine;
      cursor->token_end = position;
      if (position == text_end) return m.out - records;
    }
  }
  machine = m;
  position = cursor->token_end;
  return records - m.out;
}

// Starts on `length` code units at `source`, and gives the first batch.
// CURSOR_REACH more units after them must be there to read and write.
EXPORT("start") int32_t start(uint16_t *source, uint32_t length, uint32_t source_origin, Entry entry, bool zsh) {
  source[length] = 0;
  text = source;
  text_end = source + length;
  origin = source_origin;
  position = source + (entry == SCRIPT && *source == BYTE_ORDER_MARK);
  lookahead_left = (entry == SCRIPT ? LOOKAHEAD_ALLOWANCE : 0) + LOOKAHEAD_PER_CHARACTER * length;
  errors = open_braces = 0;
  is_zsh = zsh;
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
