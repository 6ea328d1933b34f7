#!/usr/bin/env bash
# Rebuilds the two committed binaries and src/syntax/kinds.generated.ts from the grammar, byte for byte.
set -euo pipefail
cd "$(dirname "$0")/.."
source wasm/toolchain.sh

(cd grammar && tree-sitter generate)
node wasm/generate/index.ts
oxfmt src/syntax/kinds.generated.ts >/dev/null

flags=(-std=c17 -Wall -Wextra -Werror -Wno-missing-field-initializers -DNDEBUG -Igrammar/src -Iwasm)

zig cc --target=wasm32-freestanding -mcpu=mvp+simd128+bulk_memory+sign_ext -O2 -finline-hint-functions -s -nostdlib "${flags[@]}" \
  -Wl,--no-entry -Wl,-z,stack-size=65536 -Wl,--initial-memory=$((12 << 20)) wasm/core.c -o wasm/core.wasm

objects=$(mktemp -d)
trap 'rm -r "$objects"' EXIT
for name in parser scanner; do
  # The default CPU would allow extended constant expressions, which Node 20 cannot load.
  zig cc --target=wasm32-wasi -mcpu=mvp+mutable_globals+bulk_memory+sign_ext -O2 -g0 -fPIC -fvisibility=hidden \
    "${flags[@]}" -c "grammar/src/$name.c" -o "$objects/$name.o"
done
zig wasm-ld --shared --experimental-pic --allow-undefined --no-entry --strip-debug --export=tree_sitter_bash \
  "$objects"/{parser,scanner}.o -o wasm/tree-sitter-bash.wasm
chmod -x wasm/*.wasm
