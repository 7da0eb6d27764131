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
      - uses: actions/checkout@v6
      - run: rustup update stable
      # A program needs the glibc that it was linked with, or a later one. AlmaLinux 8 has 2.28, as RHEL 8 does.
      - if: runner.os == 'Linux'
        run: >
          docker run --rm --volume "$(rustc --print sysroot):/rust:ro" --volume "$PWD:/source" --workdir /source almalinux:8
          bash -c 'dnf install -y gcc && PATH=/rust/bin:$PATH cargo build --locked --release'
      - if: runner.os != 'Linux'
        run: cargo build --locked --release
      # The runner has Visual C++'s runtime, so only the program's imports tell whether a user would need it.
      - if: runner.os == 'Windows'
        run: test "$(grep --count --ignore-case --text vcruntime140.dll target/release/knights.exe)" = 0
      - run: target/release/${{ matrix.program }} selftest
      - run: |
          archive=knights-${{ matrix.name }}.tar.gz
          cp target/release/${{ matrix.program }} .
          tar -czf "$archive" ${{ matrix.program }} README.md CHANGELOG.md CONTRIBUTING.md LICENSE docs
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
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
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
