// Shared memory is too slow to feed one multiply-add for each two loads. So each thread keeps a
// whole 16×8 patch of C in registers. For each p it loads 16 cells of A's column and 8 of B's row,
// and multiplies each by each.
//
// Nothing waits: while the arithmetic runs, the next tiles travel from global memory into a second
// buffer, and the next column and row travel from shared memory into a second set of registers.
//
// Cost: 6 loads of 16 bytes for 128 multiply-adds, so the FP32 units set the pace.
#include "experiments/matmul/matmul.h"
#include "harness/cuda/kernel_run.cuh"

namespace ws::matmul {
namespace {

constexpr int kTileRows = kTuned.rows;
constexpr int kTileCols = kTuned.cols;
constexpr int kTileDepth = 8;
constexpr int kThreads = kTuned.block.x;
constexpr int kPatchRows = 16;
constexpr int kPatchCols = 8;
static_assert(kThreads * kPatchRows * kPatchCols == kTileRows * kTileCols);

// A warp's lanes stand 4 down by 8 across. A patch is made of 4×4 squares that interleave with the
// other lanes' squares, so a warp's loads from shared memory never meet in a bank.
constexpr int kRowsBetweenSquares = 4 * 4;
constexpr int kColsBetweenSquares = 8 * 4;
constexpr int kWarpRows = 4 * kPatchRows;
constexpr int kWarpCols = 8 * kPatchCols;

// The vectors that each thread fetches for one tile.
constexpr int kVectorsA = kTileRows * kTileDepth / 4 / kThreads;
constexpr int kVectorsB = kTileDepth * kTileCols / 4 / kThreads;

struct alignas(16) Tiles {
  // Transposed, so that a column of A is contiguous. The padding spreads its stores over the banks.
  float a[kTileDepth][kTileRows + 4];
  float b[kTileDepth][kTileCols];
};

// Four neighbouring cells, of which only the first `valid` exist. The others read as zero.
template <bool kAligned>
__device__ __forceinline__ float4 load4(const float* cells, int valid) {
  if (kAligned) return valid > 0 ? *reinterpret_cast<const float4*>(cells) : float4{};
  return {valid > 0 ? cells[0] : 0, valid > 1 ? cells[1] : 0, valid > 2 ? cells[2] : 0,
          valid > 3 ? cells[3] : 0};
}

// One thread's part in carrying the tiles from global memory, through registers, to shared memory.
template <bool kAligned>
class Courier {
 public:
  __device__ Courier(const float* a, const float* b, Index2 corner, int64_t m, int64_t n, int k)
      : n_(n), depthLeft_(k), colsLeft_(static_cast<int>(min(n - corner.x - colB(), int64_t{4}))) {
    // Rows past the edge repeat the last row. What they add up to is never stored.
    for (int v = 0; v < kVectorsA; ++v) a_[v] = a + min(corner.y + rowA(v), m - 1) * k + depthA();
    for (int v = 0; v < kVectorsB; ++v) b_[v] = b + depthB(v) * n + corner.x + colB();
  }

  __device__ void fetch() {
    for (int v = 0; v < kVectorsA; ++v) {
      heldA_[v] = load4<kAligned>(a_[v], depthLeft_ - depthA());
      a_[v] += kTileDepth;
    }
    for (int v = 0; v < kVectorsB; ++v) {
      heldB_[v] = load4<kAligned>(b_[v], depthB(v) < depthLeft_ ? colsLeft_ : 0);
      b_[v] += kTileDepth * n_;
    }
    depthLeft_ -= kTileDepth;
  }

  __device__ void deliver(Tiles& tiles) const {
    for (int v = 0; v < kVectorsA; ++v) {
      tiles.a[depthA()][rowA(v)] = heldA_[v].x;
      tiles.a[depthA() + 1][rowA(v)] = heldA_[v].y;
      tiles.a[depthA() + 2][rowA(v)] = heldA_[v].z;
      tiles.a[depthA() + 3][rowA(v)] = heldA_[v].w;
    }
    for (int v = 0; v < kVectorsB; ++v) store4(tiles.b[depthB(v)], colB(), heldB_[v]);
  }

 private:
  __device__ static int rowA(int v) { return (threadIdx.x + v * kThreads) / (kTileDepth / 4); }
  __device__ static int depthA() { return threadIdx.x % (kTileDepth / 4) * 4; }
  __device__ static int depthB(int v) { return (threadIdx.x + v * kThreads) / (kTileCols / 4); }
  __device__ static int colB() { return threadIdx.x % (kTileCols / 4) * 4; }

  const float* a_[kVectorsA];
  const float* b_[kVectorsB];
  float4 heldA_[kVectorsA];
  float4 heldB_[kVectorsB];
  int64_t n_;
  int depthLeft_;
  int colsLeft_;
};

// A patch's share of one column of A and one row of B.
struct alignas(16) Operands {
  float a[kPatchRows];
  float b[kPatchCols];

  __device__ void load(const Tiles& tiles, int p, int row, int col) {
    for (int i = 0; i < kPatchRows / 4; ++i) {
      store4(a, 4 * i, load4<true>(&tiles.a[p][row + i * kRowsBetweenSquares], 4));
    }
    for (int j = 0; j < kPatchCols / 4; ++j) {
      store4(b, 4 * j, load4<true>(&tiles.b[p][col + j * kColsBetweenSquares], 4));
    }
  }
};

// kAligned: n and k are multiples of four, so every row starts on a 16-byte boundary.
template <bool kAligned, class Output>
__global__ void __launch_bounds__(kThreads, 2)
    multiplyPatches(Index2 firstBlock, const float* __restrict__ a, const float* __restrict__ b,
                    Output c, int64_t m, int64_t n, int k) {
  const BlockClock clock(c);
  __shared__ Tiles tiles[2];

  const Index2 corner = {(firstBlock.x + blockIdx.x) * kTileCols,
                         (firstBlock.y + blockIdx.y) * kTileRows};
  const int warp = threadIdx.x / 32;
  const int lane = threadIdx.x % 32;
  const int patchRow = warp / (kTileCols / kWarpCols) * kWarpRows + (lane / 16 * 2 + lane % 2) * 4;
  const int patchCol = warp % (kTileCols / kWarpCols) * kWarpCols + lane / 2 % 8 * 4;

  Courier<kAligned> courier(a, b, corner, m, n, k);
  courier.fetch();
  courier.deliver(tiles[0]);
  __syncthreads();

  float sums[kPatchRows][kPatchCols] = {};
  Operands operands[2];
  operands[0].load(tiles[0], 0, patchRow, patchCol);

  for (int first = 0, current = 0; first < k; first += kTileDepth) {
    courier.fetch();
#pragma unroll
    for (int p = 0; p < kTileDepth; ++p) {
      if (p == kTileDepth - 1) {
        // One barrier is enough: nobody has read the other buffer since the last one.
        current ^= 1;
        courier.deliver(tiles[current]);
        __syncthreads();
      }
      operands[(p + 1) % 2].load(tiles[current], (p + 1) % kTileDepth, patchRow, patchCol);
      const Operands& now = operands[p % 2];
#pragma unroll
      for (int i = 0; i < kPatchRows; ++i) {
#pragma unroll
        for (int j = 0; j < kPatchCols; ++j) sums[i][j] += now.a[i] * now.b[j];
      }
    }
  }

#pragma unroll
  for (int i = 0; i < kPatchRows; ++i) {
    const int64_t row = corner.y + patchRow + i / 4 * kRowsBetweenSquares + i % 4;
#pragma unroll
    for (int j = 0; j < kPatchCols; j += 4) {
      const int64_t col = corner.x + patchCol + j / 4 * kColsBetweenSquares;
      if (row >= m || col >= n) continue;
      const float* four = &sums[i][j];
      if (kAligned) {
        store4(c, row * n + col, float4{four[0], four[1], four[2], four[3]});
      } else {
#pragma unroll
        for (int cell = 0; cell < 4; ++cell) {
          if (col + cell < n) c[row * n + col + cell] = four[cell];
        }
      }
    }
  }
}

const Registered kVariant = fixedKernel<Matmul>("tuned", [](auto& on, Matmul& matmul) {
  auto c = output<float>(on, matmul.output);
  const bool aligned = matmul.n % 4 == 0 && matmul.k % 4 == 0;
  on.kernel(aligned ? multiplyPatches<true, decltype(c)> : multiplyPatches<false, decltype(c)>,
            input<float>(on, matmul.a), input<float>(on, matmul.b), c, matmul.m, matmul.n,
            static_cast<int>(matmul.k));
});

}  // namespace
}  // namespace ws::matmul
