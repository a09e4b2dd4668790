name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # Debian packages Chromium; Ubuntu has only a snap
    steps:
      - uses: actions/checkout@v6
      - run: bash .ci/run

  # What a learner installs, which has no browser tests.
  elsewhere:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v6
      - uses: astral-sh/setup-uv@v7
      - run: uv run --locked course lab -- --version
      - run: CI='' uv run --locked pytest
        shell: bash
