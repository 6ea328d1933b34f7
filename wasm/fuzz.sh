#!/usr/bin/env bash
# Fuzzes the core for SECONDS (60) under AddressSanitizer and UndefinedBehaviorSanitizer.
# Needs clang 14 (or another, named in CC) with its runtime libraries, and the headers that `npm run build:wasm` generates.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

"${CC:-clang-14}" -std=c17 -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -Igrammar/src -Iwasm \
  wasm/fuzz.c -o "$work/fuzz"
mkdir "$work/corpus"
# The grammar's corpus has no zsh.
split -l 1 test/analysis/fixtures/zsh.txt "$work/corpus/zsh-"
"$work/fuzz" -max_total_time="${1:-60}" -max_len=256 -timeout=10 -verbosity=0 -print_funcs=0 -print_final_stats=1 \
  "$work/corpus" grammar/test/corpus 2>&1 | grep -v ' # Uses: '
