#!/usr/bin/env bash
# Fails unless the committed binaries are what the sources build, and the grammar passes its corpus.
set -euo pipefail
cd "$(dirname "$0")/.."
source wasm/toolchain.sh

built=(wasm/core.wasm wasm/tree-sitter-bash.wasm src/syntax/kinds.generated.ts)
before=$(sha256sum "${built[@]}")
bash wasm/build.sh
sha256sum --check <<<"$before"

(cd grammar && tree-sitter test)
clang-format-14 --dry-run --Werror wasm/*.[ch] grammar/src/scanner.c grammar/src/scanner/*.h
