name: Packages

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu at hand, since the addon needs that C library or a later one.
        os: [ubuntu-22.04, windows-2022, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22

      # A package's clang comes from conda-forge.
      - uses: mamba-org/setup-micromamba@v2

      - name: Install CUDA 12.9 (Linux)
        if: runner.os == 'Linux'
        run: |
          "$MAMBA_EXE" create --yes --prefix "$RUNNER_TEMP/cuda" --override-channels \
            --channel conda-forge --file build/package/cuda-packages.txt
          echo "CUDACXX=$RUNNER_TEMP/cuda/bin/nvcc" >> "$GITHUB_ENV"

      - name: Install CUDA 12.9 (Windows)
        if: runner.os == 'Windows'
        uses: Jimver/cuda-toolkit@v0.2.29
        with:
          cuda: 12.9.1
          method: network
          sub-packages: '["nvcc", "cudart", "thrust", "curand_dev", "cupti", "visual_studio_integration"]'

      - run: npm run package -- ${{ runner.os == 'macOS' && '--cpu-only' || '' }}
        shell: bash

      - uses: actions/upload-artifact@v4
        with:
          name: warpscope-${{ runner.os }}
          if-no-files-found: error
          path: |
            out/package/*.deb
            out/package/*.tar.gz
            out/package/*.exe
            out/package/*.dmg
