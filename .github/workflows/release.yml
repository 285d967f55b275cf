# Builds each download on its own system, plays a lesson on it, and drafts a release for a version's tag.
# This workflow has passed actionlint, and has never been run.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  download:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows, runner: windows-latest, scripts: Scripts, tried: windows windows-setup }
          - { system: linux, runner: ubuntu-latest, scripts: bin, tried: linux }
          - { system: macos, runner: macos-latest, scripts: bin, tried: macos }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Build
        run: python deploy/bundle.py ${{ matrix.system }}
      - name: Install what drives the browser
        run: |
          (cd deploy && python -c 'import environment; environment.install("test")')
          .venv/${{ matrix.scripts }}/python -m playwright install --with-deps chromium
      - name: Play a lesson
        run: .venv/${{ matrix.scripts }}/python -m tests.trials.download ${{ matrix.tried }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: download
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum potion-rush-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes potion-rush-* SHA256SUMS
