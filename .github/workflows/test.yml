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
    env:
      # Warnings are errors here, and each new Rust brings new lints. This is the `rust-version` of Cargo.toml.
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: .ci/run

  others:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - run: cargo test --locked
