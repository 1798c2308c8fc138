# shellcheck shell=bash
# Finds or installs what the page needs. Source scripts/setup.sh first.

# Debian's 3.1.6 lacks C++20 ranges, and 4.0.9 fails when it optimises.
emscripten_version=3.1.58

need_emscripten() {
  local prefix=${root:?}/build/emscripten installer
  if [[ $(em++ --version 2>/dev/null) == *" $emscripten_version"* ]]; then return; fi
  if [ ! -x "$prefix/bin/em++" ]; then
    if ! installer=$(type -P micromamba || type -P mamba || type -P conda); then
      say "the page needs Emscripten $emscripten_version on PATH, or micromamba or conda to install it"
      exit 2
    fi
    say "installing Emscripten into build/emscripten"
    "$installer" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
      "emscripten=$emscripten_version" </dev/null >&2
  fi
    # Last, so that its own Python and Node.js do not hide the machine's.
  PATH=$PATH:$prefix/bin
}

need_node_packages() {
  need npm
  if [ ! "${root:?}/web/node_modules/.package-lock.json" -nt "$root/web/package-lock.json" ]; then
    npm ci --prefix "$root/web" --silent --no-audit --no-fund </dev/null >&2
  fi
}
