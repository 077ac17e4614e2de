name: Slow checks

on:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check-all:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container:
      image: debian:12
      options: --init # Some tests kill processes, and something must reap their children.
    steps:
      # The wheel is built from a commit, so the checkout must be a repository.
      - name: Install git
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates git
          git config --global --add safe.directory '*'
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - run: tools/check-all

  toolchains:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - run: |
          PATH=$(dirname "$MAMBA_EXE"):$PATH
          tools/test-toolchains
      - if: failure()
        run: tail -n 100 build-toolchains/*.log
