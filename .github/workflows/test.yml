name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: .ci/run

  others:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: scripts/test
        shell: bash
