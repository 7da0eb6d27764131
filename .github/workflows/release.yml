name: Attach binaries

on:
  release:
    types: [published]

permissions:
  contents: write

jobs:
  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older Linux, so that the binary runs on older C libraries too.
          - { system: ubuntu-22.04, name: linux-x86_64, program: knights }
          - { system: macos-latest, name: macos-arm64, program: knights }
          - { system: windows-latest, name: windows-x86_64, program: knights.exe }
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo run --locked --release -- selftest
      - run: |
          archive=knights-${{ matrix.name }}.tar.gz
          cp target/release/${{ matrix.program }} .
          tar -czf "$archive" ${{ matrix.program }} README.md LICENSE docs
          gh release upload "$TAG" "$archive" --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
