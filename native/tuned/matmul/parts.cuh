// A product with few tiles leaves most SMs idle, however long its sums are. So k is cut into parts,
// and each tile gets one block for each part. The first part's blocks write C, the others write
// matrices of their own, and a second kernel adds those to C.
//
// Atomic additions would need no second kernel. But they land in any order, and since floats round,
// the answer would change from run to run.
//
// Cost: one more launch, and each part writes and reads a whole C.
#pragma once

#include "gpu/cuda/kernel_run.cuh"
#include "tuned/matmul/matmul.h"

namespace ws::matmul {

struct Parts {
  int count;
  // What all parts but the first have added up, one matrix after another.
  float* partials;
  int64_t cells;

  // A part's first step along k. It ends where the next part starts.
  __device__ int firstStep(int part, int steps) const { return part * steps / count; }

  template <class Output>
  __device__ Output target(int part, Output c) const {
    return part == 0 ? c : movedTo(c, partials + (part - 1) * cells);
  }
};

struct BlockPlace {
  Index2 tile;
  int part;
};

// In a grid that has all the tiles once for each part, one part below the other.
__device__ __forceinline__ BlockPlace placeOf(Index2 firstBlock, int64_t tilesDown) {
  const auto y = static_cast<unsigned>(firstBlock.y + blockIdx.y);
  const unsigned part = y / static_cast<unsigned>(tilesDown);
  return {{firstBlock.x + blockIdx.x, y - part * tilesDown}, static_cast<int>(part)};
}

__device__ __forceinline__ float plus(float x, float y) { return x + y; }
__device__ __forceinline__ float4 plus(float4 p, float4 q) {
  return {p.x + q.x, p.y + q.y, p.z + q.z, p.w + q.w};
}

constexpr int kAddingThreads = 128;

template <class Vector>
__global__ void __launch_bounds__(kAddingThreads, 8)
    addPartials(Vector* c, const Vector* partials, int count, int64_t vectors) {
  const int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= vectors) return;
  Vector sum = c[i];
#pragma unroll 16
  for (int part = 0; part < count; ++part) sum = plus(sum, partials[part * vectors + i]);
  c[i] = sum;
}

template <class On>
Parts cutIntoParts(On& on, Matmul& matmul, int64_t count) {
  return {static_cast<int>(count), address<float>(on, matmul.partials), matmul.m * matmul.n};
}

template <class Vector, class On>
void addPartsBy(On& on, Matmul& matmul, const Parts& parts) {
  const int64_t vectors = parts.cells / static_cast<int64_t>(sizeof(Vector) / sizeof(float));
  on.finish(addPartials<Vector>, ceilDiv(vectors, kAddingThreads), kAddingThreads,
            address<Vector>(on, matmul.output), reinterpret_cast<const Vector*>(parts.partials),
            parts.count - 1, vectors);
}

template <class On>
void addParts(On& on, Matmul& matmul, const Parts& parts) {
  if (parts.count == 1) return;
  parts.cells % 4 == 0 ? addPartsBy<float4>(on, matmul, parts)
                       : addPartsBy<float>(on, matmul, parts);
}

}  // namespace ws::matmul
