# A tag such as v1.2.3 publishes everything. Run by hand on a branch, it only builds. See docs/releasing.md.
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
  test:
    uses: ./.github/workflows/test.yml

  platform:
    strategy:
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: scripts/package command notices
      # One wheel serves every Python with a GIL. A free-threaded one needs its own.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --out dist
          manylinux: auto
      - uses: actions/setup-python@v6
        id: free-threaded
        with:
          python-version: 3.14t
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --out dist --interpreter ${{ runner.os == 'Linux' && 'python3.14t' || steps.free-threaded.outputs.python-path }}
          manylinux: auto
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.os }}
          path: dist

  portable:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: scripts/check-version "$GITHUB_REF_NAME"
        if: github.ref_type == 'tag'
      - run: scripts/package sdist page
      - uses: actions/upload-artifact@v4
        with:
          name: dist-portable
          path: dist
      - run: mkdir site && cp dist/lastmove.html site/index.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  github:
    if: github.ref_type == 'tag'
    needs: [test, platform, portable]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          merge-multiple: true
      - run: sha256sum -- * >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}

  python:
    needs: github
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          merge-multiple: true
      - run: mkdir dist && mv ./*.whl "lastmove-${GITHUB_REF_NAME#v}.tar.gz" dist
      - uses: pypa/gh-action-pypi-publish@release/v1

  crates:
    needs: github
    runs-on: ubuntu-24.04
    environment: release
    steps:
      - uses: actions/checkout@v5
      - run: cargo publish --locked --package lastmove-core --package lastmove
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}

  pages:
    needs: github
    runs-on: ubuntu-24.04
    environment: github-pages
    permissions:
      pages: write
      id-token: write
    steps:
      - uses: actions/deploy-pages@v4
