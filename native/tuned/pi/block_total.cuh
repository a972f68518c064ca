// A reduction: the lanes of a warp add up through registers, the warps through shared memory, and
// only then does one thread touch the total in global memory.
#pragma once

#include "gpu/kernel/counter.h"
#include "tuned/pi/pi.h"

namespace ws::pi {

// Every thread of the block must call this, once.
__device__ __forceinline__ void addBlockTotals(unsigned myHits, unsigned myDrawn, Counter hits,
                                               Counter drawn) {
  constexpr int kWarpSize = 32;
  __shared__ uint2 warpTotals[kThreads / kWarpSize];

  for (int distance = kWarpSize / 2; distance > 0; distance /= 2) {
    myHits += __shfl_down_sync(0xFFFFFFFF, myHits, distance);
    myDrawn += __shfl_down_sync(0xFFFFFFFF, myDrawn, distance);
  }
  if (threadIdx.x % kWarpSize == 0) warpTotals[threadIdx.x / kWarpSize] = {myHits, myDrawn};
  __syncthreads();

  if (threadIdx.x != 0) return;
  uint2 total = {0, 0};
  for (const uint2 warp : warpTotals) total = {total.x + warp.x, total.y + warp.y};
  hits.add(total.x);
  drawn.add(total.y);
}

}  // namespace ws::pi
