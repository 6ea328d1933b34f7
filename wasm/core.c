// The WASM core: text goes in as UTF-16, and batches of records come out. It has no imports and no allocator.
// On an error it keeps the complete lines, as Bash does, skips to the end of the line at fault, and goes on.
#include "machine.h"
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
  LOOKAHEAD_PER_CHARACTER = 8,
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
static uint8_t modes[CONTEXT_COUNT];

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
    if (accepted_by(machine.top->state)[ENDINGS[i]]) feed(&machine, ENDINGS[i], machine.end, machine.end, 0);
    machine.out = out;
  }
  for (const Frame *frame = machine.top; frame > frames; frame--) {
    for (uint32_t pair = 0; pair < PAIR_COUNT; pair++) {
      if (PAIRS[pair].opener != frame->token || !accepted_by(machine.top->state)[PAIRS[pair].closer]) continue;
      return emit(&machine, KIND_OPEN_CONSTRUCT, frame->start, frame->start, pair);
    }
  }
}

// Reports the token between `start` and `end`, and skips from the checkpoint to the end of the token's line.
__attribute__((noinline)) static void recover(uint32_t kind, const uint16_t *start, const uint16_t *end) {
  uint32_t expectation = EXPECTATIONS[machine.top->state->context];
  if (kind == KIND_UNEXPECTED) report_open_construct();
  emit(&machine, kind, offset_of(start), offset_of(end), expectation);

  const uint16_t *from = checkpoint.at;
  while (*from == ' ' || *from == '\t') from++;
  // An expansion that fails in a heredoc ends its whole body.
  bool gives_up = kind == KIND_PAST_LIMIT || frames[0].state == &STATES[HEREDOC_STATE] || ++errors == MAX_ERRORS;
  position = gives_up ? text_end : *start == '\n' ? start : end;
  while (position < text_end && *position != '\n') position++;
  emit(&machine, KIND_SKIPPED, offset_of(from), offset_of(position), checkpoint.height);

  machine.top = checkpoint.top;
  machine.height = checkpoint.height + 1;
  __builtin_memset(&memory, 0, offsetof(Memory, heredocs));
  memory.heredocs_seen = checkpoint.heredocs_seen;
}

// Parses on until the batch is full. Returns the number of records, negated when more will follow.
EXPORT("resume") int32_t resume(void) {
  Machine m = machine;
  m.out = records;
  Scanner s = {.cursor = {.token_end = position, .text_end = text_end}, .memory = &memory};
  Cursor *cursor = &s.cursor;

  while (m.out < records + BATCH) {
    const State *state = m.top->state;
    cursor->at = cursor->token_start = cursor->token_end;
    if (state < STATES + CHECKPOINT_STATES) checkpoint = (Checkpoint){m.top, cursor->at, m.height, memory.heredocs_seen};
    s.valid = accepted_by(state);
    s.detail = 0;
    Token token = scan(&s, modes[state->context]);
    uint32_t start = offset_of(cursor->token_start), end = offset_of(cursor->token_end);
    lookahead_left -= cursor->at - cursor->token_end;
    // Two frames stay free for report_open_construct.
    bool is_past_limit = lookahead_left < 0 || m.top >= frames + MAX_FRAMES - 3;

    if (s.valid[token] && !is_past_limit) {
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

// Starts on `length` code units at `source`, a script or else a heredoc's body, and gives the first batch.
// CURSOR_REACH more units after them must be there to read and write.
EXPORT("start") int32_t start(uint16_t *source, uint32_t length, uint32_t source_origin, bool is_heredoc) {
  source[length] = 0;
  text = source;
  text_end = source + length;
  origin = source_origin;
  position = source + (!is_heredoc && origin == 0 && *source == BYTE_ORDER_MARK);
  lookahead_left = LOOKAHEAD_ALLOWANCE + LOOKAHEAD_PER_CHARACTER * length;
  errors = 0;
  frames[0].state = &STATES[is_heredoc ? HEREDOC_STATE : SCRIPT_STATE];
  machine = (Machine){.top = frames};
  __builtin_memset(&memory, 0, offsetof(Memory, heredocs));
  return resume();
}

// Called once. Returns where the records are written.
EXPORT("initialize") const Record *initialize(void) {
  for (uint32_t context = 0; context < CONTEXT_COUNT; context++) modes[context] = mode_of(ACCEPTED[context]);
  return records;
}
