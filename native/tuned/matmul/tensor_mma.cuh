// The tensor-core instruction of every card since compute capability 8.0. With mma, a warp
// multiplies a 16×16 piece of A by a 16×8 piece of B, both spread over its registers. Eight warps
// each take 64×32 cells of the tile, while the next halves travel into shared memory.
//
// Cost: 24 loads from shared memory for 96 mma, each of 2,048 multiply-adds.
#pragma once

#include "tuned/matmul/tensor_tile.cuh"

namespace ws::matmul::mma {

// Three stages of 32 cells fit the 99 KiB that the smallest of these cards gives to a block.
constexpr int kStages = 3;
constexpr int kSlices = 4;
struct HalfStep {
  Slice slices[kSlices];
  float units[kPanelLines];
};
struct Stage {
  HalfStep a;
  HalfStep b;
};
constexpr int kSharedBytes = kStages * sizeof(Stage);

#if __CUDA_ARCH__ >= 800

// Copies without passing through registers. Each thread takes 16 bytes.
__device__ __forceinline__ void startCopy(void* to, const void* from) {
  asm volatile(
      "cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(sharedAddress(to) + 16 * threadIdx.x),
      "l"(static_cast<const uint4*>(from) + threadIdx.x)
      : "memory");
}

__device__ __forceinline__ void startCopy(HalfStep& to, const Step& from, int firstSlice) {
  static_assert(sizeof(Slice) == kTensor.block.x * 16);
  for (int i = 0; i < kSlices; ++i) startCopy(to.slices + i, from.slices + firstSlice + i);
  if (threadIdx.x < sizeof to.units / 16) startCopy(to.units, from.units);
}

// Loads four 8×8 squares in the order that mma wants. Each lane names one row of one square.
__device__ __forceinline__ uint4 loadSquares(const uint4* myRow) {
  uint4 held;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(held.x), "=r"(held.y), "=r"(held.z), "=r"(held.w)
               : "r"(sharedAddress(myRow))
               : "memory");
  return held;
}

__device__ __forceinline__ void multiply16(float (&sums)[4], uint4 a, unsigned b0, unsigned b1) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b0), "r"(b1));
}

// A whole stage deep: two pieces of A, and four squares of B.
__device__ __forceinline__ void multiply32(float (&sums)[4], const uint4 (&a)[2], uint4 b) {
  multiply16(sums, a[0], b.x, b.y);
  multiply16(sums, a[1], b.z, b.w);
}

__device__ __forceinline__ void multiplyStage(float (&totals)[64], const Stage& stage, int row,
                                              int col) {
  const int lane = threadIdx.x % 32;
  uint4 highB[4], lowB[4];
  for (int j = 0; j < 4; ++j) {
    highB[j] = loadSquares(&stage.b.slices[lane / 8].high[col + 8 * j + lane % 8]);
    lowB[j] = loadSquares(&stage.b.slices[lane / 8].low[col + 8 * j + lane % 8]);
  }
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    uint4 highA[2], lowA[2];
    for (int p = 0; p < 2; ++p) {
      highA[p] = loadSquares(&stage.a.slices[2 * p + lane / 16].high[row + 16 * i + lane % 16]);
      lowA[p] = loadSquares(&stage.a.slices[2 * p + lane / 16].low[row + 16 * i + lane % 16]);
    }
    float sums[4][4] = {};
    for (int j = 0; j < 4; ++j) multiply32(sums[j], lowA, highB[j]);
    for (int j = 0; j < 4; ++j) multiply32(sums[j], highA, lowB[j]);
    for (int j = 0; j < 4; ++j) multiply32(sums[j], highA, highB[j]);
    const float2 rows = unitsOfRows(stage.a.units, row + 16 * i);
    for (int j = 0; j < 4; ++j)
      addPiece(totals + 16 * i + 4 * j, sums[j], rows, unitsOfCols(stage.b.units, col + 8 * j));
  }
}

template <class Output>
__device__ __forceinline__ void multiplyTile(const TensorTile& tile, Output c) {
  extern __shared__ __align__(128) Stage stages[];
  constexpr int kTurnsPerStep = kStepSlices / kSlices;
  const int turns = tile.steps * kTurnsPerStep;
  const auto fetch = [&](int turn) {
    if (turn < turns) {
      const int step = turn / kTurnsPerStep, slice = turn % kTurnsPerStep * kSlices;
      startCopy(stages[turn % kStages].a, tile.a[step], slice);
      startCopy(stages[turn % kStages].b, tile.b[step], slice);
    }
    asm volatile("cp.async.commit_group;");
  };
  for (int turn = 0; turn < kStages - 1; ++turn) fetch(turn);

  const int warp = threadIdx.x / 32;
  const int row = warp / 4 * 64;
  const int col = warp % 4 * 32;
  float totals[64] = {};
  for (int turn = 0; turn < turns; ++turn) {
    asm volatile("cp.async.wait_group %0;" ::"n"(kStages - 2) : "memory");
    __syncthreads();  // This stage has arrived, and nobody is still reading the last one.
    fetch(turn + kStages - 1);
    multiplyStage(totals, stages[turn % kStages], row, col);
  }

  tile.store<4>(c, row, col, totals);
}

#else

// Older cards lack these instructions, and planning never starts this kernel on one.
template <class Output>
__device__ void multiplyTile(const TensorTile&, Output) {
  __trap();
}

#endif

}  // namespace ws::matmul::mma
