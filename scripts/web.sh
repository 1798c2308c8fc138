# shellcheck shell=bash
# Finds or installs what the page needs. Source scripts/setup.sh first.

need_emscripten() {
  # Debian's 3.1.6 lacks C++20 ranges, and 4.0.9 fails when it optimises.
  conda_package emscripten=3.1.58 em++
  # The Binaryen that comes with it cannot read the 64-bit tables that its linker writes.
  conda_package binaryen=121 wasm-opt
  export EM_BINARYEN_ROOT=${root:?}/build/binaryen
  # Last, so that its own Python and Node.js do not hide the machine's.
  PATH=$PATH:$root/build/emscripten/bin
}

need_node_packages() {
  need npm
  if [ ! "${root:?}/web/node_modules/.package-lock.json" -nt "$root/web/package-lock.json" ]; then
    npm ci --prefix "$root/web" --silent --no-audit --no-fund </dev/null >&2
  fi
}
