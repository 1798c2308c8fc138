#!/usr/bin/env bash
# Installs the package from a wheel, the source archive and a git URL, each into a fresh environment
# outside the checkout. Then runs the tests and the type checks on the wheel.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset PYTHONPATH
export PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_QUIET=1 PYTHONDONTWRITEBYTECODE=1

python3=${PYTHON:-python3}
tools=$root/build/python-tools-$("$python3" -c 'import sys; print(sys.version_info.minor)')
[ -x "$tools/bin/python" ] || "$python3" -m venv "$tools"
"$tools/bin/pip" install auditwheel patchelf build 'nanobind>=3.1,<4'

# Only the first build compiles, and after a release build only the bindings. The
# rest is in ccache, as each sees the same relative paths, compiler's name and copy of nanobind.
export CXX=${CXX:-c++}
export TMPDIR=$scratch CCACHE_BASEDIR=$scratch CCACHE_NOHASHDIR=1 CMAKE_CXX_COMPILER_LAUNCHER=ccache
export SKBUILD_BUILD_DIR=build
SKBUILD_CMAKE_DEFINE="nanobind_DIR=$("$tools/bin/python" -m nanobind --cmake_dir)"
export SKBUILD_CMAKE_DEFINE

# A repository of the working tree, so that changes not yet committed are tested too.
cd "$scratch"
git init --quiet --bare grundy.git
snapshot() { git -C "$root" --git-dir="$scratch/grundy.git" --work-tree=. "$@"; }
snapshot add --all
snapshot -c user.name=grundy -c user.email=grundy@localhost -c commit.gpgsign=false \
  commit --quiet --no-verify --message snapshot
git clone --quiet grundy.git source

"$tools/bin/python" -m build --sdist --wheel --outdir dist source >build.log 2>&1 || {
  cat build.log
  exit 1
}
version=$(sed -n 's/^project(grundy VERSION \([0-9.]*\).*/\1/p' source/CMakeLists.txt)
rm -rf source
PATH=$tools/bin:$PATH auditwheel repair --wheel-dir dist dist/*.whl 2>/dev/null
rm dist/*-linux_*.whl

install_into() {
  local environment=$1
  shift
  [ -d "$environment" ] || "$python3" -m venv --without-pip "$environment"
  "$tools/bin/pip" --python "$environment/bin/python" install --no-cache-dir "$@"
}

check() {
  install_into "$1" "$2"
  "$1/bin/python" - "$version" "$1/bin/grundy" <<'PYTHON'
import importlib.metadata as metadata, json, subprocess, sys
import grundy

version, program = sys.argv[1:]
assert {each.name for each in metadata.distributions()} <= {"grundy", "numpy", "typing_extensions"}
assert grundy.__version__ == metadata.version("grundy") == version
assert grundy.solve("nim 3 4 5").nimber == 2
assert grundy.table("kayles", to=4).tolist() == [0, 1, 2, 3, 1]
assert version in subprocess.check_output([program, "--version"], text=True)
assert json.loads(subprocess.check_output([program, "period", "kayles", "--json"]))["period"] == 12
assert open(program, "rb").read(2) != b"#!", "the command is a script, not the program"
PYTHON
  echo "installed from the $1: ok"
}

check wheel dist/grundy-*manylinux*.whl
check archive dist/grundy-*.tar.gz
check repository "git+file://$scratch/grundy.git"

printf 'set(CMAKE_FIND_ROOT_PATH /nowhere)\nset(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)\n' >bare.cmake
if (unset "${!SKBUILD@}" && CMAKE_TOOLCHAIN_FILE=$scratch/bare.cmake "$tools/bin/pip" wheel --no-deps dist/*.tar.gz) \
  >bare.log 2>&1 || ! grep -A1 'lines of output' bare.log | grep -q 'needs the headers of Boost'; then
  echo "a build without Boost does not say what to install" >&2
  exit 1
fi

install_into wheel "$(echo dist/grundy-*.whl)[dask]" pytest mypy==2.5.0
python=$scratch/wheel/bin/python
# stubtest compares the installed stubs' names with the installed module's. It takes nanobind's own
# types of function and class for mistakes, so those remarks are dropped.
"$python" -m mypy.stubtest grundy._core --concise >stubs.log 2>&1 || true
if grep -vE 'is not a function$|metaclass differs$|is a disjoint base|(__init__|commands) is .* \*+(kw)?args' stubs.log; then
  exit 1
fi
cd "$root"
"$python" -m pytest --quiet
# The last NumPy for Python 3.10 leaves some of its functions untyped.
[[ $tools == *-10 ]] || "$python" -m mypy python/grundy
