#pragma once

#include "harness/range.h"

namespace ws::matmul {

// The piece of C that one block computes, and the block's shape.
struct Tiling {
  int rows;
  int cols;
  Index2 block;
};
inline constexpr Tiling kTiled = {32, 32, {32, 32}};
inline constexpr Tiling kTuned = {128, 128, {128, 1}};
inline constexpr Tiling kTensor = {128, 128, {256, 1}};

// `tensor` treats the rows of A and the columns of B alike, as lines. It keeps them in panels of
// 128, padded with zeros to whole tiles, and walks along them 64 cells at a step.
inline constexpr int kPanelLines = kTensor.rows;
inline constexpr int kTensorDepth = 64;
static_assert(kTensor.cols == kPanelLines);

WS_ANYWHERE constexpr int64_t paddedLines(int64_t lines) {
  return ceilDiv(lines, kPanelLines) * kPanelLines;
}
WS_ANYWHERE constexpr int64_t paddedDepth(int64_t k) {
  return ceilDiv(k, kTensorDepth) * kTensorDepth;
}

// Two 2-byte halves for each cell of A and B, and one word for each line.
constexpr int64_t halvesBytes(int64_t m, int64_t n, int64_t k) {
  return 4 * (paddedLines(m) + paddedLines(n)) * paddedDepth(k);
}
constexpr int64_t largestBytes(int64_t m, int64_t n) {
  return 4 * (paddedLines(m) + paddedLines(n));
}

}  // namespace ws::matmul
