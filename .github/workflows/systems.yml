# The tests of the sidecar, the clients and the ledgers, on the systems that most users have.
name: Systems

on: [push]

permissions:
  contents: read

concurrency:
  group: systems-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      # The window needs a built page, and the other two are tools.
      CRATES: --locked --workspace --exclude alpha-desk --exclude alpha-fuzz --exclude xtask
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95

      - name: Install the sqlite3 shell, which runs the guarded script
        run: |
          if [ "$RUNNER_OS" = Windows ]; then
            choco install sqlite --no-progress --yes
          else
            brew install sqlite
            echo "ALPHA_TEST_SQLITE3=$(brew --prefix sqlite)/bin/sqlite3" >> "$GITHUB_ENV"
          fi

      - name: Build the sidecar
        id: build
        run: cargo build ${{ env.CRATES }} --bins

      - name: Test the crates, with the clients and both ledgers
        run: cargo test ${{ env.CRATES }} --exclude alpha-tests --no-fail-fast

      - name: Test the real sidecar
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        run: cargo test ${{ env.CRATES }} --test mcp

      - name: Test registering, syncing and the system's ssh
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        run: cargo test ${{ env.CRATES }} --test systems -- --include-ignored
