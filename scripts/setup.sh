# shellcheck shell=bash
# Finds or installs what a job needs, and builds. Sourced by ./grundy, ./test and bench/run.
# Everything here writes to standard error and leaves standard input alone.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

say() { echo "grundy: $*" >&2; }

has_header() {
  echo "#if !__has_include(<$1>)
#error
#endif" | "${CXX:-c++}" -x c++ -E - >/dev/null 2>&1
}

# Whether the machine has what this Debian package provides, from that package or any other.
provided() {
  case $1 in
    g++) command -v "${CXX:-c++}" ;;
    ninja-build) command -v ninja ;;
    libboost1.81-dev) has_header boost/version.hpp ;;
    libedit-dev) has_header histedit.h ;;
    libisl-dev) has_header isl/set.h ;;
    libfmt-dev) has_header fmt/args.h ;;
    gettext) command -v xgettext ;;
    rapidjson-dev) has_header rapidjson/encodedstream.h ;;
    libgtest-dev) has_header gtest/gtest.h ;;
    nlohmann-json3-dev) has_header nlohmann/json.hpp ;;
    libclang-rt-19-dev) compgen -G "$(clang++-19 -print-resource-dir)/lib/*/libclang_rt.fuzzer*" ;;
    dpkg-dev) command -v dpkg-shlibdeps ;;
    groff-base) command -v groff ;;
    graphviz) command -v dot ;;
    nauty) command -v nauty-geng ;;
    python3-dev) test -f "$(python3 -c 'import sysconfig as s; print(s.get_path("include"))')/Python.h" ;;
    python3-venv) python3 -c 'import ensurepip' ;;
    g++-mingw-w64-x86-64-posix) command -v x86_64-w64-mingw32-g++-posix ;;
    g++-aarch64-linux-gnu) command -v aarch64-linux-gnu-g++ ;;
    wine64) command -v wine ;;
    qemu-user) command -v qemu-aarch64 ;;
    libsimde-dev) has_header simde/x86/avx512.h ;;
    *) command -v "$1" ;;
  esac >/dev/null 2>&1
}

install_packages() {
  local as_root=(env) packages=("$@")
  command -v apt-get >/dev/null || return 1
  if [ "$(id -u)" != 0 ]; then
    command -v sudo >/dev/null || return 1
    as_root=(sudo env)
  fi
  say "installing $*"
  "${as_root[@]}" apt-get update -qq || return 1
  # Debian 12 has a newer Boost, with quicker hash tables, beside the one under its plain name.
  apt-cache show libboost1.81-dev >/dev/null 2>&1 || packages=("${@/libboost1.81-dev/libboost-dev}")
  "${as_root[@]}" DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null
}

need() {
  local missing=() package
  for package in "$@"; do provided "$package" || missing+=("$package"); done
  if [ ${#missing[@]} -gt 0 ] && ! install_packages "${missing[@]}" </dev/null >&2; then
    say "could not install these packages (Debian's names): ${missing[*]}"
    say "install them, then run this again"
    exit 2
  fi
}

# conda_package NAME=VERSION PROGRAM [OTHERS] installs into $prefix or else build/NAME, unless PROGRAM is there.
conda_package() {
  local prefix=${prefix:-$root/build/${1%=*}} installer
  [ ! -x "$prefix/bin/$2" ] || return 0
  if ! installer=$(type -P micromamba || type -P mamba || type -P conda); then
    say "micromamba, mamba or conda is needed, to install $1 from conda-forge"
    exit 2
  fi
  say "installing $1 into build"
  "$installer" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
    "$1" "${@:3}" </dev/null >&2
}

need_compiler() { need g++ cmake ninja-build libboost1.81-dev libedit-dev libfmt-dev libisl-dev rapidjson-dev; }

need_test_packages() {
  need_compiler
  need libgtest-dev nlohmann-json3-dev git python3 graphviz nauty dpkg-dev file groff-base zsh gettext z3 cvc5
}

# build PRESET [ARGUMENTS FOR cmake --build]
build() {
  # Bash 3.2 takes an empty array for an unset one, so none here is ever empty when it is used.
  local preset=$1 options=(--log-level=WARNING)
  shift
  # A build folder that plain CMake made keeps its generator.
  if [ -f "$root/build/Makefile" ] && [[ $preset == release || $preset == test ]]; then
    options+=(-G "Unix Makefiles")
  fi
  if command -v ccache >/dev/null; then options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
  (
    cd "$root" || exit
    # With relative paths, a build of the same sources elsewhere finds these objects.
    export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
    cmake --preset "$preset" "${options[@]}" >/dev/null &&
      cmake --build --preset "$preset" --parallel "$(getconf _NPROCESSORS_ONLN)" "$@"
  ) </dev/null >&2
}
