// One thread's patch of C, in registers.
//
// A patch is made of 4×4 squares that interleave with the other threads' squares. A warp's loads
// from shared memory then never meet in a bank, and lanes that want the same cells share one load.
#pragma once

namespace ws::matmul {

__device__ __forceinline__ void load4(float* to, const float* from) {
  *reinterpret_cast<float4*>(to) = *reinterpret_cast<const float4*>(from);
}

// The tile is kDown by kAcross patches.
template <int kRows, int kCols, int kDown, int kAcross>
struct Patch {
  // The patch's share of one column of A and one row of B.
  struct alignas(16) Operands {
    float a[kRows];
    float b[kCols];
  };

  int firstRow;
  int firstCol;
  float sums[kRows][kCols] = {};

  // A warp's lanes stand up to 8 across, and in pairs one above the other.
  __device__ explicit Patch(unsigned number) {
    constexpr int kLanesAcross = kAcross < 8 ? kAcross : 8;
    constexpr int kWarpsAcross = kAcross / kLanesAcross;
    const int warp = number / 32, lane = number % 32;
    firstRow =
        4 * (warp / kWarpsAcross * (32 / kLanesAcross) + lane / 2 / kLanesAcross * 2 + lane % 2);
    firstCol = 4 * (warp % kWarpsAcross * kLanesAcross + lane / 2 % kLanesAcross);
  }

  __device__ int row(int i) const { return firstRow + i / 4 * 4 * kDown + i % 4; }
  __device__ int col(int j) const { return firstCol + j / 4 * 4 * kAcross + j % 4; }

  template <class Stage>
  __device__ __forceinline__ void load(Operands& operands, const Stage& stage, int p) const {
#pragma unroll
    for (int j = 0; j < kCols; j += 4) load4(operands.b + j, &stage.b[p][col(j)]);
#pragma unroll
    for (int i = 0; i < kRows; i += 4) load4(operands.a + i, &stage.a[p][row(i)]);
  }

  // In a zigzag, so that each multiply-add shares a factor with the one before. The SM then has
  // only two registers to fetch for it, which is all that it can do in one cycle.
  __device__ __forceinline__ void multiply(const Operands& operands) {
#pragma unroll
    for (int i = 0; i < kRows; ++i) {
#pragma unroll
      for (int turn = 0; turn < kCols; ++turn) {
        const int j = i % 2 == 0 ? turn : kCols - 1 - turn;
        sums[i][j] += operands.a[i] * operands.b[j];
      }
    }
  }

  // Calls take(row, col, cells) for each four neighbouring cells.
  template <class Take>
  __device__ __forceinline__ void handOver(Take take) const {
#pragma unroll
    for (int i = 0; i < kRows; ++i) {
#pragma unroll
      for (int j = 0; j < kCols; j += 4)
        take(row(i), col(j), float4{sums[i][j], sums[i][j + 1], sums[i][j + 2], sums[i][j + 3]});
    }
  }
};

}  // namespace ws::matmul
