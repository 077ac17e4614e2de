# .ci/run installs nvcc and compiles the CUDA sources. The runner has no GPU, so their tests skip.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container:
      image: debian:12
      options: --init # Some tests kill processes, and something must reap their children.
    steps:
      # Without git the checkout is a plain folder, and the linters ask git for the list of files.
      - name: Install git
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v5
      - run: .ci/run
