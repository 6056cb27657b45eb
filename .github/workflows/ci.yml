name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  # `.ci/run` only emulates these platforms, or only builds for them.
  native:
    name: ${{ matrix.platform }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: Windows, runner: windows-2025 }
          - { platform: macOS on Intel, runner: macos-15-intel }
          - { platform: macOS on Apple silicon, runner: macos-15 }
          - { platform: Linux on AArch64, runner: ubuntu-24.04-arm }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      # Some tests compare files of the checkout byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: cargo +stable test --no-fail-fast
        env:
          WIDECIPHER_QUICK: 1
      - run: cargo +stable test --no-fail-fast --release --all-features --lib --tests
      - run: cargo +stable test --no-fail-fast --release --manifest-path volume/Cargo.toml
      - run: cargo +stable test --no-fail-fast --release --manifest-path cli/Cargo.toml
