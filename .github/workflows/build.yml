name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-14]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: pipx run cibuildwheel --output-dir dist
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.os }}
          path: dist/*.whl

  source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: pipx run build --sdist
      - uses: actions/upload-artifact@v4
        with:
          name: source
          path: dist/*.tar.gz

  # The oldest Linux that is supported, so that its archives run on every later one.
  archives:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-14]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'macOS'
        run: |
          brew install boost fmt isl ninja rapidjson
          echo "CPATH=$(brew --prefix)/include" >>"$GITHUB_ENV"
      - run: ./grundy solve nim 3 4 5
      - run: cpack --config build/CPackConfig.cmake -B dist
      - uses: actions/upload-artifact@v4
        with:
          name: archives-${{ matrix.os }}
          path: dist/grundy*

  windows:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: source scripts/setup.sh && need_compiler && need g++-mingw-w64-x86-64-posix && build windows
      - run: cpack --config build/windows/CPackConfig.cmake -B dist
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: dist/*.zip

  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: PATH=$PATH:$CONDA/bin ./page
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: build/web/index.html
