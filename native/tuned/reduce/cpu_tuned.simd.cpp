// Each lane of a vector keeps a total of its own, and the lanes are added up at the end. Two
// vectors take turns, so that an addition need not wait for the one before.
#include "core/range.h"
#include "core/simd/vectors.h"

namespace ws::reduce::WS_SIMD_LEVEL {

using namespace ws::WS_SIMD_LEVEL;

uint32_t sumOf(const int32_t* in, Range cells) {
  Words even = broadcast(0), odd = broadcast(0);
  int64_t i = cells.begin;
  for (; i + 2 * kLanes <= cells.end; i += 2 * kLanes) {
    even = add(even, load(in + i));
    odd = add(odd, load(in + i + kLanes));
  }

  int32_t ofLanes[kLanes];
  store(ofLanes, add(even, odd));
  uint32_t total = 0;
  for (const int32_t ofLane : ofLanes) total += static_cast<uint32_t>(ofLane);
  for (; i < cells.end; ++i) total += static_cast<uint32_t>(in[i]);
  return total;
}

}  // namespace ws::reduce::WS_SIMD_LEVEL
