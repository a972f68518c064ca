// One block's share of the product: which 128×128 tile of C, which steps along k, and how its sums
// are brought out of their units and stored.
#pragma once

#include "tuned/matmul/parts.cuh"
#include "tuned/matmul/tensor_split.cuh"
#include "tuned/matmul/tile_of_c.cuh"

namespace ws::matmul {

// Tensor cores leave a 16×8 piece of the tile spread over a warp. Each lane has two neighbouring
// cells, and the two that lie 8 rows below them.
__device__ __forceinline__ int rowInPiece() { return threadIdx.x % 32 / 4; }
__device__ __forceinline__ int colInPiece() { return threadIdx.x % 4 * 2; }

__device__ __forceinline__ float2 unitsOfRows(const float* units, int pieceRow) {
  return {units[pieceRow + rowInPiece()], units[pieceRow + rowInPiece() + 8]};
}

__device__ __forceinline__ float2 unitsOfCols(const float* units, int pieceCol) {
  return *reinterpret_cast<const float2*>(units + pieceCol + colInPiece());
}

// Adds one step's sums for a piece to its totals. The product of two units may be too small for a
// float, so they take turns. The first turn cannot overflow while A's cells are below 2¹⁰⁶.
__device__ __forceinline__ void addPiece(float* totals, const float* sums, float2 rows,
                                         float2 cols) {
#pragma unroll
  for (int i = 0; i < 4; ++i)
    totals[i] = fmaf(sums[i] * (i < 2 ? rows.x : rows.y), i % 2 == 0 ? cols.x : cols.y, totals[i]);
}

struct TensorTile {
  // The tile is `steps` steps of one panel of A, times as many of one panel of B.
  const Step* a;
  const Step* b;
  int steps;
  Index2 corner;
  int64_t m;
  int64_t n;

  // Blocks go down a band of 12 tiles before they go across. Those that run together then cover a
  // square, and need the fewest panels from beyond the L2 cache.
  __device__ TensorTile(const Factors& factors, const Parts& parts, unsigned tile, int part)
      : m(factors.a.lines), n(factors.b.lines) {
    constexpr unsigned kBand = 12;
    const unsigned perBand = kBand * static_cast<unsigned>(factors.b.panels());
    const unsigned top = tile / perBand * kBand;
    const unsigned height = min(kBand, static_cast<unsigned>(factors.a.panels()) - top);
    const int64_t panelA = top + tile % perBand % height;
    const int64_t panelB = tile % perBand / height;
    const int first = parts.firstStep(part, factors.a.stepsPerPanel());
    a = factors.a.panel(panelA) + first;
    b = factors.b.panel(panelB) + first;
    steps = parts.firstStep(part + 1, factors.a.stepsPerPanel()) - first;
    corner = {panelB * kPanelLines, panelA * kPanelLines};
  }

  // Stores a warp's pieces, which lie kAcross to a row. Most tiles are spared the checks.
  template <int kAcross, class Output, int kCells>
  __device__ __forceinline__ void store(Output c, int row, int col,
                                        const float (&totals)[kCells]) const {
    const TileOfC<Output> target{c, n, corner, existing(corner.y, kPanelLines, m),
                                 existing(corner.x, kPanelLines, n)};
    // Neighbouring lanes trade, so that one has four cells of the upper row and one of the lower.
    const bool lower = threadIdx.x % 2 == 1;
    float4 fours[kCells / 4];
#pragma unroll
    for (int i = 0; i < kCells / 4; ++i) {
      const float* mine = totals + 4 * i;
      const float x = __shfl_xor_sync(0xFFFFFFFF, lower ? mine[0] : mine[2], 1);
      const float y = __shfl_xor_sync(0xFFFFFFFF, lower ? mine[1] : mine[3], 1);
      fours[i] = lower ? float4{x, y, mine[2], mine[3]} : float4{mine[0], mine[1], x, y};
    }
    row += rowInPiece() + 8 * lower;
    col += colInPiece() / 4 * 4;
    if (target.rows == kPanelLines && target.cols == kPanelLines && n % 4 == 0) {
#pragma unroll
      for (int i = 0; i < kCells / 4; ++i)
        store4(c, target.indexOf(row + i / kAcross * 16, col) + i % kAcross * 8, fours[i]);
    } else {
#pragma unroll
      for (int i = 0; i < kCells / 4; ++i)
        target.store(row + i / kAcross * 16, col + i % kAcross * 8, fours[i]);
    }
  }
};

__device__ __forceinline__ unsigned sharedAddress(const void* pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

}  // namespace ws::matmul
