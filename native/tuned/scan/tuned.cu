// `single-pass`, with two changes. Each thread moves four cells at once, and scans those in its
// registers, so there are a quarter as many shuffles. And there is no baton to wait for: each block
// works out the total before its tile by itself, in look_back.cuh.
//
// Cost: each cell is read once and written once, and __ldcs and __stcs tell the cache not to keep
// it. A small launch first clears the notices.
#include "gpu/cuda/kernel_run.cuh"
#include "tuned/scan/look_back.cuh"
#include "tuned/scan/scan.h"

namespace ws::scan {
namespace {

constexpr int kWarps = kThreads / 32;
constexpr int kCellsPerRound = 32 * 4;

// All 32 lanes must call it. Each gets the sum of its own value and those of the lanes below.
__device__ __forceinline__ unsigned warpScan(unsigned value) {
  for (unsigned stride = 1; stride < 32; stride *= 2) {
    const unsigned toTheLeft = __shfl_up_sync(kAllLanes, value, stride);
    if (threadIdx.x % 32 >= stride) value += toTheLeft;
  }
  return value;
}

__device__ __forceinline__ uint4 plus(uint4 four, unsigned more) {
  return {four.x + more, four.y + more, four.z + more, four.w + more};
}

__global__ void __launch_bounds__(kThreads)
    scanTiles(Index2 firstBlock, const unsigned* __restrict__ in, unsigned* __restrict__ out,
              int64_t n, NoticeBoard* boards) {
  __shared__ unsigned totals[kWarps];
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  const int64_t tile = firstBlock.x + blockIdx.x;
  const int64_t first = tile * kCellsPerTile + warp * kVectorsPerThread * kCellsPerRound + lane * 4;
  // Only the last tile has to watch for the end.
  const bool isWhole = (tile + 1) * kCellsPerTile <= n;

  uint4 cells[kVectorsPerThread];
  if (isWhole) {
#pragma unroll
    for (int round = 0; round < kVectorsPerThread; ++round)
      cells[round] = __ldcs(reinterpret_cast<const uint4*>(in + first + round * kCellsPerRound));
  } else {
    const auto at = [&](int64_t i) { return i < n ? in[i] : 0; };
#pragma unroll
    for (int round = 0; round < kVectorsPerThread; ++round) {
      const int64_t i = first + round * kCellsPerRound;
      cells[round] = {at(i), at(i + 1), at(i + 2), at(i + 3)};
    }
  }

  unsigned ofWarp = 0;
#pragma unroll
  for (uint4& four : cells) {
    four.y += four.x;
    four.z += four.y;
    four.w += four.z;
    const unsigned upToOwn = ofWarp + warpScan(four.w);
    four = plus(four, upToOwn - four.w);
    ofWarp = __shfl_sync(kAllLanes, upToOwn, 31);
  }
  if (lane == 0) totals[warp] = ofWarp;
  __syncthreads();

  // One warp turns each warp's total into the total of all that comes before that warp.
  if (warp == 0) {
    const unsigned own = lane < kWarps ? totals[lane] : 0;
    const unsigned upToOwn = warpScan(own);
    const unsigned beforeTile = lookBack(boards, tile, __shfl_sync(kAllLanes, upToOwn, 31));
    if (lane < kWarps) totals[lane] = beforeTile + upToOwn - own;
  }
  __syncthreads();

#pragma unroll
  for (int round = 0; round < kVectorsPerThread; ++round) {
    const int64_t i = first + round * kCellsPerRound;
    const uint4 four = plus(cells[round], totals[warp]);
    if (isWhole) {
      __stcs(reinterpret_cast<uint4*>(out + i), four);
    } else {
      if (i < n) out[i] = four.x;
      if (i + 1 < n) out[i + 1] = four.y;
      if (i + 2 < n) out[i + 2] = four.z;
      if (i + 3 < n) out[i + 3] = four.w;
    }
  }
}

__global__ void clearNotices(NoticeBoard* boards, int64_t tiles) {
  const int64_t tile = int64_t{blockIdx.x} * kThreads + threadIdx.x;
  if (tile < tiles) boards[tile].notice = 0;
}

const Registered kVariant = fixedKernel<Scan>("tuned", [](auto& on, Scan& scan) {
  const int64_t tiles = on.geometry().grid.x;
  NoticeBoard* boards = address<NoticeBoard>(on, scan.notices);
  on.prepare(clearNotices, ceilDiv(tiles, kThreads), kThreads, boards, tiles);
  on.kernel(scanTiles, input<unsigned>(on, scan.in), address<unsigned>(on, scan.out), scan.n,
            boards);
});

}  // namespace
}  // namespace ws::scan
