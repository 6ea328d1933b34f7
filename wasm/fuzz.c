// A libFuzzer target: the scanner and the loop, built natively so that the sanitizers can watch them.
#include "core.c"
#include <assert.h>
#include <stdlib.h>

// Replays the records as src/syntax does, and checks what it relies on.
static void check(uint16_t *source, uint32_t length, Entry entry, Flags flags) {
  uint32_t height = 0;
  for (int32_t batch = start(source, length, 0, entry, flags);; batch = resume()) {
    for (const Record *record = records; record < records + abs(batch); record++) {
      assert(record->start <= record->end && record->end <= length);
      if (record->kind == KIND_SKIPPED) {
        assert(record->detail <= height);
        height = record->detail;
      } else if (record->kind >= FIRST_RULE_KIND && record->kind < FIRST_OPERATOR_KIND) {
        assert(record->detail <= height);
        height -= record->detail;
      }
      height += record->kind >= KIND_SKIPPED;
    }
    if (batch >= 0) return;
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  // No more than the core may read, so that one unit too far is caught.
  uint16_t *source = calloc(length + 1 + CURSOR_REACH, sizeof *source);
  // The bytes past ASCII stand for units that span the rest of UTF-16, surrogates included.
  for (size_t i = 0; i < length; i++) source[i] = bytes[i] < 0x80 ? bytes[i] : (bytes[i] - 0x80) << 9 | 0x20;
  for (Flags flags = 0; flags <= (FLAG_ZSH | FLAG_STRICT); flags++) {
    check(source, length, SCRIPT, flags);
    check(source, length, HEREDOC, flags);
  }
  free(source);
  return 0;
}
