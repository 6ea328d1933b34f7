# Sourced: puts the pinned conda-forge toolchain on PATH, installing it into .toolchain with micromamba if need be.
packages=(tree-sitter-cli=0.26.7 zig=0.15.2)
toolchain=$PWD/.toolchain

if [[ $(cat "$toolchain/packages" 2>/dev/null) != "${packages[*]}" ]]; then
  if ! command -v micromamba >/dev/null; then
    echo 'Building the WASM needs micromamba on PATH. Using and testing the package does not.' >&2
    exit 1
  fi
  micromamba create --yes --quiet --prefix "$toolchain" --override-channels --channel conda-forge "${packages[@]}"
  echo "${packages[*]}" >"$toolchain/packages"
fi
PATH=$toolchain/bin:$PATH
