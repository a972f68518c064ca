name: Packages

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

# Each job has micromamba, since a package's clang comes from conda-forge.
jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2

      - name: Install CUDA 12.9
        run: |
          "$MAMBA_EXE" create --yes --prefix "$RUNNER_TEMP/cuda" --override-channels \
            --channel conda-forge --file build/package/cuda-packages.txt
          echo "CUDACXX=$RUNNER_TEMP/cuda/bin/nvcc" >> "$GITHUB_ENV"

      - run: npm run package

      - uses: actions/upload-artifact@v4
        with:
          name: warpscope-linux
          if-no-files-found: error
          path: |
            out/package/*.deb
            out/package/*.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: server-engine
          if-no-files-found: error
          path: out/stage/app/server-engine

  # These carry the engine for servers, which only Linux can build.
  others:
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2022, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/download-artifact@v4
        with:
          name: server-engine
          path: out/server-engine

      - name: Install CUDA 12.9
        if: runner.os == 'Windows'
        uses: Jimver/cuda-toolkit@v0.2.29
        with:
          cuda: 12.9.1
          method: network
          sub-packages: '["nvcc", "cudart", "thrust", "curand_dev", "cupti", "visual_studio_integration"]'

      - run: npm run package -- --server-engine out/server-engine ${{ runner.os == 'macOS' && '--cpu-only' || '' }}
        shell: bash

      - uses: actions/upload-artifact@v4
        with:
          name: warpscope-${{ runner.os }}
          if-no-files-found: error
          path: |
            out/package/*.exe
            out/package/*.dmg
