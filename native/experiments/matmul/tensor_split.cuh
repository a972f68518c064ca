// Tensor cores multiply FP16, which has 11 bits and ends at 65,504. So each line (a row of A, or a
// column of B) is scaled by a power of two until its largest cell is just under 2¹⁵, which rounds
// nothing. Then each cell is split in two: `high` is the nearest FP16, and `low` is the nearest
// FP16 to what is left. Together they miss at most the last of a float's 24 bits.
//
// That holds for cells down to 2⁻¹⁸ of their line's largest. Smaller ones run out of exponent, and
// are kept only to within 2⁻³⁹ of that largest.
//
// Cost: A and B are read twice and written once.
#pragma once

#include <cuda_fp16.h>

#include "experiments/matmul/matmul.h"
#include "experiments/matmul/tiling.h"
#include "harness/cuda/kernel_run.cuh"

namespace ws::matmul {

// Eight cells along a panel's lines. The halves are stored in the very order in which tensor cores
// read them, so a tile at any depth is one stretch of memory.
constexpr int kSliceDepth = 8;
struct Slice {
  uint4 high[kPanelLines];
  uint4 low[kPanelLines];
};

// A or B, split.
struct Halves {
  Slice* slices;
  // The bits of each line's largest magnitude. As integers they sort like the floats.
  unsigned* largest;
  int64_t lines;
  int k;

  __device__ int slicesPerPanel() const { return static_cast<int>(paddedDepth(k) / kSliceDepth); }
  __device__ Slice* panel(int64_t number) const { return slices + number * slicesPerPanel(); }
  // The line is multiplied by two to this power.
  __device__ int scale(int64_t line) const {
    return 14 + 127 - static_cast<int>(__ldg(largest + line) >> 23);
  }
};

// A block takes 32 lines, and four steps along them. At each, a thread has one slice of one line.
constexpr int kSplitLines = 32;
constexpr int kSplitSlices = kTensorDepth / kSliceDepth;
constexpr int kSplitSteps = 4;
constexpr int kSplitThreads = kSplitLines * kSplitSlices;

// Neighbouring threads read neighbouring addresses: along a row of A, but across columns of B.
template <bool kRows>
struct Share {
  int64_t line;
  int firstSlice;
  float cells[kSplitSteps][kSliceDepth];

  __device__ Share(const float* __restrict__ matrix, const Halves& halves, unsigned block) {
    const auto across = static_cast<unsigned>(paddedLines(halves.lines) / kSplitLines);
    const unsigned along = gridDim.x / across;
    line = int64_t{kRows ? block / along : block % across} * kSplitLines +
           (kRows ? threadIdx.x / kSplitSlices : threadIdx.x % kSplitLines);
    firstSlice = (kRows ? block % along : block / across) * kSplitSteps * kSplitSlices +
                 (kRows ? threadIdx.x % kSplitSlices : threadIdx.x / kSplitLines);

#pragma unroll
    for (int step = 0; step < kSplitSteps; ++step) {
      const int depth = slice(step) * kSliceDepth;
      const int valid = line < halves.lines ? halves.k - depth : 0;
      const float* from = matrix + (kRows ? line * halves.k + depth : depth * halves.lines + line);
      if (kRows && halves.k % 4 == 0 && valid >= kSliceDepth) {
        const float4 p = reinterpret_cast<const float4*>(from)[0];
        const float4 q = reinterpret_cast<const float4*>(from)[1];
        const float eight[] = {p.x, p.y, p.z, p.w, q.x, q.y, q.z, q.w};
        for (int i = 0; i < kSliceDepth; ++i) cells[step][i] = eight[i];
      } else {
        for (int i = 0; i < kSliceDepth; ++i)
          cells[step][i] = i < valid ? from[kRows ? i : i * halves.lines] : 0;
      }
    }
  }

  __device__ int slice(int step) const { return firstSlice + step * kSplitSlices; }
};

template <bool kRows>
__global__ void __launch_bounds__(kSplitThreads) findLargest(const float* matrix, Halves halves) {
  __shared__ unsigned inBlock[kSplitLines];
  if (threadIdx.x < kSplitLines) inBlock[threadIdx.x] = 0;
  const Share<kRows> share(matrix, halves, blockIdx.x);
  float largest = 0;
  for (const auto& slice : share.cells) {
    for (const float cell : slice) largest = fmaxf(largest, fabsf(cell));
  }
  __syncthreads();
  atomicMax(&inBlock[share.line % kSplitLines], __float_as_uint(largest));
  __syncthreads();
  const int64_t firstLine = share.line / kSplitLines * kSplitLines;
  if (threadIdx.x < kSplitLines)
    atomicMax(&halves.largest[firstLine + threadIdx.x], inBlock[threadIdx.x]);
}

// Multiplies by two to the power. That may be beyond a float's own range, so it takes two factors.
__device__ __forceinline__ float scaled(float value, int power) {
  return value * __int_as_float((127 + power / 2) << 23) *
         __int_as_float((127 + power - power / 2) << 23);
}

template <bool kRows>
__global__ void __launch_bounds__(kSplitThreads) splitCells(const float* matrix, Halves halves) {
  // Backwards, since what findLargest read last is still in the L2 cache.
  const Share<kRows> share(matrix, halves, gridDim.x - 1 - blockIdx.x);
  const int scale = halves.scale(share.line);
#pragma unroll
  for (int step = 0; step < kSplitSteps; ++step) {
    if (share.slice(step) >= halves.slicesPerPanel()) return;
    alignas(16) __half2 high[4], low[4];
    for (int i = 0; i < 4; ++i) {
      const float x = scaled(share.cells[step][2 * i], scale);
      const float y = scaled(share.cells[step][2 * i + 1], scale);
      high[i] = __floats2half2_rn(x, y);
      low[i] = __floats2half2_rn(x - __low2float(high[i]), y - __high2float(high[i]));
    }
    Slice& slice = halves.panel(share.line / kPanelLines)[share.slice(step)];
    slice.high[share.line % kPanelLines] = *reinterpret_cast<const uint4*>(high);
    slice.low[share.line % kPanelLines] = *reinterpret_cast<const uint4*>(low);
  }
}

struct Factors {
  Halves a;
  Halves b;
};

template <class On>
Factors splitInputs(On& on, Matmul& matmul) {
  const auto k = static_cast<int>(matmul.k);
  const Halves a{address<Slice>(on, matmul.halves), address<unsigned>(on, matmul.largest), matmul.m,
                 k};
  const int64_t linesOfA = paddedLines(matmul.m);
  const Halves b{a.slices + linesOfA / kPanelLines * paddedDepth(k) / kSliceDepth,
                 a.largest + linesOfA, matmul.n, k};
  const auto prepare = [&](auto kernel, auto& matrix, const Halves& halves) {
    const int64_t blocks =
        paddedLines(halves.lines) / kSplitLines * ceilDiv(k, kSplitSteps * kTensorDepth);
    on.prepare(kernel, blocks, kSplitThreads, input<float>(on, matrix), halves);
  };
  on.clear(matmul.largest);
  prepare(findLargest<true>, matmul.a, a);
  prepare(splitCells<true>, matmul.a, a);
  prepare(findLargest<false>, matmul.b, b);
  prepare(splitCells<false>, matmul.b, b);
  return {a, b};
}

}  // namespace ws::matmul
