// How a tile learns the total of all before it, without waiting its turn: Merrill and Garland's
// "decoupled look-back". Each tile posts its own total as soon as it has it. It then adds up the
// notices of the earlier tiles, the nearest first, until it meets one that covers all the rest.
// Last, it posts such a notice itself.
//
// A tile waits only for tiles with lower numbers. As in CUB, that relies on the GPU starting blocks
// in the order of their numbers.
#pragma once

#include "tuned/scan/tiling.h"

namespace ws::scan {

// A notice has its kind above its total, so that both arrive together. 0 is none yet.
using Notice = unsigned long long;
constexpr Notice kOfTile = Notice{1} << 32;
constexpr Notice kUpToTile = Notice{2} << 32;
constexpr unsigned kAllLanes = 0xFFFFFFFF;

struct alignas(kBytesPerNotice) NoticeBoard {
  volatile Notice notice;
};

// All 32 lanes of one warp must call it, and all get the total of the earlier tiles.
__device__ __forceinline__ unsigned lookBack(NoticeBoard* boards, int64_t tile, unsigned ofTile) {
  const int lane = threadIdx.x % 32;
  if (lane == 0) boards[tile].notice = kOfTile | ofTile;

  unsigned before = 0;
  unsigned coverTheRest = 0;
  for (int64_t earlier = tile - 1 - lane; coverTheRest == 0; earlier -= 32) {
    Notice notice = kUpToTile;  // Before the first tile, the total is 0.
    do {
      if (earlier >= 0) notice = boards[earlier].notice;
    } while (__any_sync(kAllLanes, notice == 0));
    coverTheRest = __ballot_sync(kAllLanes, notice >= kUpToTile);
    if (coverTheRest == 0 || lane < __ffs(coverTheRest)) before += unsigned(notice);
  }
  for (int half = 16; half > 0; half /= 2) before += __shfl_xor_sync(kAllLanes, before, half);

  if (lane == 0) boards[tile].notice = kUpToTile | (before + ofTile);
  return before;
}

}  // namespace ws::scan
