name: Attach binaries and wheels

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
          - { system: ubuntu-latest, name: linux-x86_64, program: knights }
          - { system: macos-latest, name: macos-arm64, program: knights }
          - { system: windows-latest, name: windows-x86_64, program: knights.exe }
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      # In an older Linux, so that the binary runs on older C libraries too.
      - if: runner.os == 'Linux'
        run: docker run --rm --user "$(id -u)" --volume "$PWD:/source" --workdir /source rust:1-bookworm cargo build --locked --release
      - if: runner.os != 'Linux'
        run: rustup update stable && cargo build --locked --release
      - run: target/release/${{ matrix.program }} selftest
      - run: |
          archive=knights-${{ matrix.name }}.tar.gz
          cp target/release/${{ matrix.program }} .
          tar -czf "$archive" ${{ matrix.program }} README.md LICENSE docs
          gh release upload "$TAG" "$archive" --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}

  wheel:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # On Linux it builds in a manylinux container.
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --manifest-path python/Cargo.toml --out wheels ${{ runner.os == 'Linux' && '--sdist' || '' }}
          manylinux: auto
          rust-toolchain: stable
      - run: python -m pip install "$(echo wheels/*.whl)[test]" && python -m pytest python/tests
      - run: gh release upload "$TAG" wheels/* --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
