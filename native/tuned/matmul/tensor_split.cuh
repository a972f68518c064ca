// Tensor cores multiply FP16, which has 11 bits and ends at 65,504. So the 64 cells that one step
// takes from a line (a row of A, or a column of B) are counted in a unit of their own: the power of
// two that brings their largest just under 2¹⁵, which rounds nothing. Then each cell is split in
// two: `high` is the nearest FP16, and `low` is the nearest FP16 to what is left. Together they
// miss at most the last of a float's 24 bits.
//
// That holds for cells down to 2⁻¹⁸ of that largest. Smaller ones run out of exponent, and are kept
// only to within 2⁻³⁹ of it.
//
// Cost: A and B are read once and written once, in one launch.
#pragma once

#include <cuda_fp16.h>

#include "gpu/cuda/kernel_run.cuh"
#include "tuned/matmul/matmul.h"
#include "tuned/matmul/tiling.h"

namespace ws::matmul {

// Eight cells along a panel's lines. The halves are stored in the very order in which tensor cores
// read them, so a tile at any depth is one stretch of memory.
constexpr int kSliceDepth = 8;
struct Slice {
  uint4 high[kPanelLines];
  uint4 low[kPanelLines];
};

constexpr int kStepSlices = kTensorDepth / kSliceDepth;
struct Step {
  Slice slices[kStepSlices];
  float units[kPanelLines];
};
static_assert(sizeof(Step) == kStepBytes);

// A or B, split.
struct Halves {
  Step* steps;
  int64_t lines;
  int k;

  WS_ANYWHERE int stepsPerPanel() const { return static_cast<int>(ceilDiv(k, kTensorDepth)); }
  WS_ANYWHERE int64_t panels() const { return ceilDiv(lines, kPanelLines); }
  WS_ANYWHERE int64_t allSteps() const { return panels() * stepsPerPanel(); }
  WS_ANYWHERE Step* panel(int64_t number) const { return steps + number * stepsPerPanel(); }
};

struct Factors {
  Halves a;
  Halves b;
};

// A block splits one step of one panel, 32 lines at a turn. A thread has one slice of each turn.
constexpr int kTurnLines = 32;
constexpr int kTurns = kPanelLines / kTurnLines;
constexpr int kSplitThreads = kTurnLines * kStepSlices;

// Cells past an edge read as zero. Each is read only once, so it need not stay in the cache.
template <bool kRows>
__device__ __forceinline__ void loadSlice(float (&cells)[kSliceDepth], const float* matrix,
                                          const Halves& halves, int64_t line, int depth) {
  const int valid = line < halves.lines ? halves.k - depth : 0;
  const float* from = matrix + (kRows ? line * halves.k + depth : depth * halves.lines + line);
  if (kRows && halves.k % 4 == 0 && valid >= kSliceDepth) {
    const float4 p = __ldcs(reinterpret_cast<const float4*>(from));
    const float4 q = __ldcs(reinterpret_cast<const float4*>(from) + 1);
    const float eight[] = {p.x, p.y, p.z, p.w, q.x, q.y, q.z, q.w};
    for (int i = 0; i < kSliceDepth; ++i) cells[i] = eight[i];
  } else {
    for (int i = 0; i < kSliceDepth; ++i)
      cells[i] = i < valid ? __ldcs(from + (kRows ? i : i * halves.lines)) : 0;
  }
}

__device__ __forceinline__ float twoToThe(int power) { return __int_as_float((127 + power) << 23); }

__device__ __forceinline__ void storeHalves(Slice& slice, int line,
                                            const float (&cells)[kSliceDepth], float perUnit) {
  alignas(16) __half2 high[4], low[4];
  for (int i = 0; i < 4; ++i) {
    const float x = cells[2 * i] * perUnit;
    const float y = cells[2 * i + 1] * perUnit;
    high[i] = __floats2half2_rn(x, y);
    low[i] = __floats2half2_rn(x - __low2float(high[i]), y - __high2float(high[i]));
  }
  slice.high[line] = *reinterpret_cast<const uint4*>(high);
  slice.low[line] = *reinterpret_cast<const uint4*>(low);
}

// Neighbouring blocks and threads read neighbouring addresses: along A's rows, across B's columns.
template <bool kRows>
__device__ __forceinline__ void splitStep(const float* matrix, const Halves& halves,
                                          unsigned block) {
  const auto fastest = static_cast<unsigned>(kRows ? halves.stepsPerPanel() : halves.panels());
  const int64_t panel = kRows ? block / fastest : block % fastest;
  const int step = kRows ? block % fastest : block / fastest;
  constexpr int kAbreast = kRows ? 8 : kTurnLines;
  const int firstLine = threadIdx.x / (kAbreast * kStepSlices) * kAbreast + threadIdx.x % kAbreast;
  const int slice = threadIdx.x / kAbreast % kStepSlices;

  float cells[kTurns][kSliceDepth];
#pragma unroll
  for (int turn = 0; turn < kTurns; ++turn) {
    loadSlice<kRows>(cells[turn], matrix, halves,
                     panel * kPanelLines + turn * kTurnLines + firstLine,
                     step * kTensorDepth + slice * kSliceDepth);
  }

  // The bits of each line's largest magnitude. As integers they sort like the floats.
  __shared__ unsigned largest[kPanelLines];
  if (threadIdx.x < kPanelLines) largest[threadIdx.x] = 0;
  __syncthreads();
#pragma unroll
  for (int turn = 0; turn < kTurns; ++turn) {
    float mine = 0;
    for (const float cell : cells[turn]) mine = fmaxf(mine, fabsf(cell));
    atomicMax(&largest[turn * kTurnLines + firstLine], __float_as_uint(mine));
  }
  __syncthreads();

  Step& to = halves.panel(panel)[step];
  // No unit is below 2⁻¹²⁶, in which FP16 still holds the smallest float.
  const auto unitPower = [&](int line) {
    return max(static_cast<int>(largest[line] >> 23) - 127 - 14, -126);
  };
  if (threadIdx.x < kPanelLines) to.units[threadIdx.x] = twoToThe(unitPower(threadIdx.x));
#pragma unroll
  for (int turn = 0; turn < kTurns; ++turn) {
    const int line = turn * kTurnLines + firstLine;
    storeHalves(to.slices[slice], line, cells[turn], twoToThe(-unitPower(line)));
  }
}

static __global__ void __launch_bounds__(kSplitThreads)
    splitCells(const float* a, const float* b, Factors factors) {
  const auto blocksOfA = static_cast<unsigned>(factors.a.allSteps());
  if (blockIdx.x < blocksOfA) {
    splitStep<true>(a, factors.a, blockIdx.x);
  } else {
    splitStep<false>(b, factors.b, blockIdx.x - blocksOfA);
  }
}

// The work may come in chunks of A's rows, which take turns in one place. B is split for the first.
template <class On>
Factors splitInputs(On& on, Matmul& matmul) {
  const auto k = static_cast<int>(matmul.k);
  const Range rows = on.chunk(matmul.m);
  const Halves a{address<Step>(on, matmul.halves), rows.size(), k};
  const Halves b{a.panel(ceilDiv(matmul.m, kPanelLines)), matmul.n, k};
  on.prepare(splitCells, a.allSteps() + (rows.begin == 0 ? b.allSteps() : 0), kSplitThreads,
             input<float>(on, matmul.a) + rows.begin * k, input<float>(on, matmul.b),
             Factors{a, b});
  return {a, b};
}

// The rows of C that those factors give.
template <class On>
auto productRows(On& on, Matmul& matmul) {
  float* first = address<float>(on, matmul.output) + on.chunk(matmul.m).begin * matmul.n;
  return movedTo(output<float>(on, matmul.output), first);
}

}  // namespace ws::matmul
