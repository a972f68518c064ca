// Brings tiles of A and B into shared memory. The copies run in the background, so several steps'
// tiles can be on their way at once.
//
// Cost: one instruction for each cell of A, which is transposed on the way, and for each four of B.
#pragma once

#include "core/range.h"
#include "gpu/kernel/background_copy.cuh"

namespace ws::matmul {

template <int kRows, int kCols, int kDepth>
struct alignas(16) Tiles {
  // Transposed, so that a column of A is contiguous. The padding spreads its stores over the banks.
  float a[kDepth][kRows + 4];
  float b[kDepth][kCols];
};

// One thread's part in the copying.
template <int kRows, int kCols, int kDepth, int kThreads>
class Courier {
 public:
  using Stage = Tiles<kRows, kCols, kDepth>;

  // The block has `rows` by `depth` cells of A, starting at `a`, and `depth` by `cols` of B.
  __device__ Courier(const float* a, const float* b, int k, int64_t n, int rows, int cols,
                     int depth, unsigned thread)
      : a_(a + int64_t{thread / kAlongA} * k + thread % kAlongA),
        b_(b + 4 * thread / kCols * n + 4 * thread % kCols),
        k_(k),
        n_(n),
        rows_(rows),
        cols_(cols),
        depth_(depth),
        thread_(thread) {}

  // Starts the copy of the next step's tiles. Most are whole, and are spared the checks.
  __device__ __forceinline__ void fetch(Stage& stage) {
    if (depth_ >= kDepth && rows_ == kRows && cols_ == kCols && n_ % 4 == 0) {
      copyA<true>(stage);
      copyB<true>(stage);
    } else if (depth_ > 0) {
      copyA<false>(stage);
      n_ % 4 == 0 ? copyB<false>(stage) : copyCellsOfB(stage);
    }
    closeBatch();
    a_ += kDepth;
    b_ += kDepth * n_;
    depth_ -= kDepth;
  }

 private:
  // At least eight neighbouring threads read along a row, since memory comes 32 bytes at a time.
  static constexpr int kAlongA = kThreads / kRows > 8 ? kThreads / kRows : 8;
  static constexpr int kDownA = kThreads / kAlongA;
  static constexpr int kDownB = 4 * kThreads / kCols;
  static_assert(kDepth % kAlongA == 0 && kRows % kDownA == 0 && kDepth % kDownB == 0);

  template <bool kWhole>
  __device__ __forceinline__ void copyA(Stage& stage) const {
    const int row = thread_ / kAlongA, p = thread_ % kAlongA;
#pragma unroll
    for (int i = 0; i < kRows; i += kDownA) {
#pragma unroll
      for (int q = 0; q < kDepth; q += kAlongA) {
        startCopy<float>(&stage.a[p + q][row + i], a_ + int64_t{i} * k_ + q,
                         kWhole || (i < rows_ - row && q < depth_ - p));
      }
    }
  }

  template <bool kWhole>
  __device__ __forceinline__ void copyB(Stage& stage) const {
    const int p = 4 * thread_ / kCols, col = 4 * thread_ % kCols;
#pragma unroll
    for (int q = 0; q < kDepth; q += kDownB) {
      startCopy<float4>(&stage.b[p + q][col], b_ + q * n_,
                        kWhole || (q < depth_ - p && col < cols_));
    }
  }

  // For rows that do not all start on a 16-byte boundary. The threads of a row take turns.
  __device__ __forceinline__ void copyCellsOfB(Stage& stage) const {
    const int p = 4 * thread_ / kCols, col = thread_ % (kCols / 4);
#pragma unroll
    for (int q = 0; q < kDepth; q += kDownB) {
#pragma unroll
      for (int j = 0; j < kCols; j += kCols / 4) {
        startCopy<float>(&stage.b[p + q][col + j], b_ - 3 * col + q * n_ + j,
                         q < depth_ - p && j < cols_ - col);
      }
    }
  }

  const float* a_;
  const float* b_;
  int k_;
  int64_t n_;
  int rows_;
  int cols_;
  int depth_;
  unsigned thread_;
};

}  // namespace ws::matmul
