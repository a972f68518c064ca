#!/bin/sh
# Gradescope runs this once, as root, when it builds the autograder.
set -e
# Where you keep Warpscope's package for Debian and Ubuntu.
PACKAGE=https://example.edu/cuda/warpscope.deb

apt-get update
apt-get install -y curl clang bubblewrap
curl --fail --location --output /tmp/warpscope.deb "$PACKAGE"
apt-get install -y /tmp/warpscope.deb
warpscope problem test /autograder/source/problem
