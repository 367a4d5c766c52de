name: Attach programs to a release

on:
  release:
    types: [published]

permissions:
  contents: write

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest system that there is a runner for, since a program needs the C library that it was built on.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      TAG: ${{ github.event.release.tag_name }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install 1.95 --profile minimal --target "$TARGET" && rustup default 1.95
      - run: cargo build --locked --profile dist --target "$TARGET"
      - name: Pack
        run: |
          mkdir topple
          cp LICENSE-APACHE LICENSE-MIT README.md topple/
          if [[ $RUNNER_OS == Windows ]]; then
            cp "target/$TARGET/dist/topple.exe" topple/
            7z a "topple-$TARGET.zip" topple
          else
            cp "target/$TARGET/dist/topple" topple/
            tar -czf "topple-$TARGET.tar.gz" topple
          fi
      - name: Attach
        run: gh release upload "$TAG" "topple-$TARGET".* --clobber --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
