name: Test and package

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: linux, runner: ubuntu-24.04, relata: linux-unpacked/bin/relata }
          - { target: mac, runner: macos-15, relata: mac-arm64/Relata.app/Contents/Resources/bin/relata }
          - { target: win, runner: windows-2025, relata: win-unpacked/bin/relata.cmd }
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci --ignore-scripts

      - name: Package
        run: npm run package -- --${{ matrix.target }}
      - name: Run the packaged command line
        run: dist/${{ matrix.relata }} import "$RUNNER_TEMP/try.relata" assets/sample/sentences.txt
      - uses: actions/upload-artifact@v4
        with:
          name: relata-${{ matrix.target }}
          path: |
            dist/*.AppImage
            dist/*.tar.gz
            dist/*.dmg
            dist/*.exe
          if-no-files-found: error

      # Types, format and lint are the same everywhere.
      - name: Test
        run: ${{ matrix.target == 'linux' && '.ci/run' || 'npm test' }}
