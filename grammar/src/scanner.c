// The scanner as tree-sitter's runtimes call it. wasm/core.c calls the same code directly.
#include "scanner/tree-sitter-cursor.h"

#include "scanner/scan.h"
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(Memory) <= TREE_SITTER_SERIALIZATION_BUFFER_SIZE, "The scanner's memory must fit the buffer");

// While it recovers from an error, tree-sitter accepts every token. Commands are the best guess at what follows.
static const bool WHILE_RECOVERING[TOKEN_NONE + 1] = {[TOKEN_IF] = true, [TOKEN_WORD] = true, [TOKEN_NEWLINE] = true};

void *tree_sitter_bash_external_scanner_create(void) { return calloc(1, sizeof(Memory)); }

void tree_sitter_bash_external_scanner_destroy(void *memory) { free(memory); }

unsigned tree_sitter_bash_external_scanner_serialize(void *payload, char *buffer) {
  Memory *memory = payload;
  // Only the core pairs bodies with redirects. Here a running count would keep edited trees from being reused.
  memory->heredocs_seen = 0;
  unsigned size = offsetof(Memory, heredocs) + memory->pending * sizeof(Heredoc);
  memcpy(buffer, memory, size);
  return size;
}

void tree_sitter_bash_external_scanner_deserialize(void *memory, const char *buffer, unsigned size) {
  memset(memory, 0, offsetof(Memory, heredocs));
  if (size > 0) memcpy(memory, buffer, size);
}

bool tree_sitter_bash_external_scanner_scan(void *memory, TSLexer *lexer, const bool *valid) {
  Scanner scanner = {.cursor = {lexer}, .memory = memory, .valid = valid[TOKEN_UNCLOSED] ? WHILE_RECOVERING : valid};
  Token token = scan(&scanner, mode_of(scanner.valid));
  lexer->result_symbol = token;
  return token < TOKEN_END;
}
