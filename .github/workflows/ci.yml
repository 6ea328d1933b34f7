name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24

      - uses: mamba-org/setup-micromamba@v2
        if: runner.os == 'Linux'
        with:
          init-shell: none
      # The host's sandbox is bubblewrap, which needs user namespaces.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
        if: runner.os == 'Linux'
      - name: Every check
        if: runner.os == 'Linux'
        env:
          CHROMIUM: /usr/bin/google-chrome
        run: bash .ci/run

      - name: Install and build
        if: runner.os != 'Linux'
        run: npm ci

      # Tests compare the parser with Bash itself, and macOS ships version 3.2.
      - name: Tests
        if: runner.os == 'macOS'
        run: |
          brew install bash
          npm test

      # This step runs in PowerShell, so Git Bash has to be found as it is on a user's machine.
      - name: Tests in Git for Windows
        if: runner.os == 'Windows'
        run: npx vitest run --project unit --project dsh-0.1 test/git-bash test/dsh/shell
