#!/usr/bin/env bash
# Makes a package, unpacks it outside the checkout, and uses everything in it.
# Usage: package_archive.sh DEB|TGZ BUILD_FOLDER VERSION
set -euo pipefail
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
root=$(cd "$(dirname "$0")/.." && pwd)
version=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cpack --config "$2/CPackConfig.cmake" -G "$1" -B "$work" >/dev/null
if [ "$1" = DEB ]; then
  deb=grundy_${version}_$(dpkg --print-architecture).deb
  [ "$(dpkg-deb --field "$deb" Version)" = "$version" ]
  [[ $(dpkg-deb --field "$deb" Depends) == *'libc6 (>= '* ]]
  dpkg-deb --extract "$deb" unpacked
  prefix=$work/unpacked/usr
  zsh_folder=vendor-completions licence=copyright page=grundy.1.gz
else
  tar -xzf "grundy-$version"-*.tar.gz
  prefix=$(echo "$work/grundy-$version"-*/)
  zsh_folder=site-functions licence=LICENSE page=grundy.1
fi
export PATH=$prefix/bin:$PATH
cmp "$root/LICENSE" "$prefix/share/doc/grundy/$licence"

[ "$(grundy --version)" = "grundy $version" ]
[[ $(grundy solve nim 3 4 5) == *'nim 3 -> nim 1'* ]]

mkdir user
cat >user/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES CXX)
find_package(grundy $version EXACT REQUIRED PATHS "$prefix" NO_DEFAULT_PATH)
add_executable(user user.cpp)
target_link_libraries(user PRIVATE grundy::grundy)
END
cat >user/user.cpp <<'END'
#include <grundy/grundy.hpp>
#include <iostream>
int main() {
  std::cout << grundy::version() << ' ' << to_string(grundy::solve("nim 1 2 3").outcome);
}
END
cmake -S user -B user/build -G Ninja >/dev/null
cmake --build user/build
[ "$(user/build/user)" = "$version loss" ]

gzip -cdf "$prefix/share/man/man1/$page" | groff -k -man -Tutf8 -ww -P-cbou >page.txt 2>warnings.txt
diff /dev/null warnings.txt
grep -qF "grundy $version" page.txt
for command in $(grundy --help | sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\).*/\1/p'); do
  grep -q "^   $command " page.txt
  for option in $(grundy "$command" --help | sed -n 's/^  \(--[a-z-]*\).*/\1/p'); do
    grep -qE -- "^ +$option( |$)" page.txt
  done
done

python3 "$root/tests/package_completions.py" "$prefix/share/bash-completion/completions/grundy" \
  "$prefix/share/zsh/$zsh_folder"
