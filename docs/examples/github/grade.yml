name: Test all cases
on: push
jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - name: Install Warpscope
        env:
          # Where you keep Warpscope's package for Debian and Ubuntu.
          PACKAGE: https://example.edu/cuda/warpscope.deb
        run: |
          curl --fail --location --output /tmp/warpscope.deb "$PACKAGE"
          sudo apt-get update
          sudo apt-get install -y clang bubblewrap /tmp/warpscope.deb
      - name: Test all cases
        run: warpscope grade homework.warpscope solution.cu
