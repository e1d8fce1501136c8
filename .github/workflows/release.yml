# Builds the command, the C libraries and the C# package for a tag such as v0.1.0, and drafts a release.
# Checked with actionlint, and not yet run.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runtime: linux-x64, os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runtime: linux-arm64, os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runtime: osx-x64, os: macos-15-intel, target: x86_64-apple-darwin }
          - { runtime: osx-arm64, os: macos-15, target: aarch64-apple-darwin }
          # With the C runtime linked in, a plugin needs no redistributable beside it.
          - { runtime: win-x64, os: windows-2022, target: x86_64-pc-windows-msvc, flags: -Ctarget-feature=+crt-static }
          - { runtime: win-x86, os: windows-2022, target: i686-pc-windows-msvc, flags: -Ctarget-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    env:
      CARGO_BUILD_TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
      RUNTIME: ${{ matrix.runtime }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --no-self-update --profile minimal --target "$CARGO_BUILD_TARGET"
      - run: cargo test --release -p acmotion -p acmotion-scenario -p acmotion-ffi
      - run: cargo build --release -p acmotion-cli -p acmotion-ffi
      - name: Gather and try the files
        run: |
          built=target/$CARGO_BUILD_TARGET/release
          folder=acmotion-$RUNTIME
          mkdir -p "$folder/lib" "$folder/completions" "dist/runtimes/$RUNTIME/native"
          cp -r README.md LICENSE docs examples include "$folder"
          shopt -s extglob
          cp "$built"/acmotion?(.exe) "$folder"
          cp "$built"/?(lib)acmotion_ffi.@(so|dylib|dll|dll.lib|a|lib) "$folder/lib"
          cp "$built"/?(lib)acmotion_ffi.@(so|dylib|dll) "dist/runtimes/$RUNTIME/native"
          for shell in bash zsh fish powershell; do
            "$folder/acmotion" completions "$shell" >"$folder/completions/$shell"
          done
          "$folder/acmotion" demo
          if [ "$GITHUB_REF_TYPE" = tag ]; then
            test "$("$folder/acmotion" --version)" = "acmotion ${GITHUB_REF_NAME#v}"
          fi
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$folder.zip" "$folder"
          else
            tar czf "dist/$folder.tar.gz" "$folder"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runtime }}
          path: dist

  draft:
    needs: build
    runs-on: windows-2022
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 8.0.x
      - name: Pack for .NET 8 and .NET Framework
        run: |
          echo '{"sdk": {"version": "8.0.100", "rollForward": "latestFeature"}}' >global.json
          mv dist/runtimes bindings/dotnet/AcMotion
          dotnet pack bindings/dotnet/AcMotion -o dist
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --title "acmotion $GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
