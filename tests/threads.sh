#!/usr/bin/env bash
# Runs each threaded engine in the given program, which the thread sanitizer watches, and compares
# the result with one thread's.
set -euo pipefail
program=$1
export TSAN_OPTIONS=halt_on_error=1

same_on_threads() {
  local one many
  one=$("$program" table "$@" --summary --json --threads 1)
  many=$("$program" table "$@" --summary --json --threads 3)
  [ "$one" = "$many" ] || { echo "threads change the table of $*" >&2 && exit 1; }
  echo "the same on three threads: $*"
}

same_on_threads subtract:squares --to 400000
same_on_threads subtract:cubes --to 600000 --portable
same_on_threads octal:0.6 --to 60000
same_on_threads octal:0.454 --to 400000
same_on_threads octal:0.376 --to 100000
same_on_threads octal:0.06 --to 20000
