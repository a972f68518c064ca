#pragma once

#include <algorithm>

#include "core/range.h"

namespace ws::matmul {

// The piece of C that one block computes, how far along k it goes at a step, and the block's shape.
struct Tiling {
  int rows;
  int cols;
  int depth;
  Index2 block;
};
inline constexpr Tiling kTensor = {128, 128, 64, {256, 1}};

// `tensor` treats the rows of A and the columns of B alike, as lines. It keeps them in panels of
// 128, padded with zeros to whole tiles and steps.
inline constexpr int kPanelLines = kTensor.rows;
inline constexpr int kTensorDepth = kTensor.depth;
static_assert(kTensor.cols == kPanelLines);

// One step of a panel has two 2-byte halves for each cell, and a float for each line.
inline constexpr int kStepBytes = kPanelLines * (4 * kTensorDepth + 4);
constexpr int64_t halvesBytes(int64_t m, int64_t n, int64_t k) {
  return (ceilDiv(m, kPanelLines) + ceilDiv(n, kPanelLines)) * ceilDiv(k, kTensorDepth) *
         kStepBytes;
}

// How many parts k may be cut into: see parts.cuh. None is shorter than 32, and all but the first
// share 32 MiB.
constexpr int64_t mostParts(int64_t m, int64_t n, int64_t k) {
  return std::min({int64_t{256}, ceilDiv(k, 32), 1 + (int64_t{1} << 23) / (m * n)});
}
// Never empty, so that there is always something to allocate.
constexpr int64_t partialsBytes(int64_t m, int64_t n, int64_t k) {
  return 4 * std::max(int64_t{1}, (mostParts(m, n, k) - 1) * m * n);
}

}  // namespace ws::matmul
