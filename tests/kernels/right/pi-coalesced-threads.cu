// The lanes that hit find each other, count themselves by a scan, and let the last one report.
#include <cooperative_groups.h>
#include <cooperative_groups/scan.h>
namespace cg = cooperative_groups;

constexpr int BLOCK_X = 64;

__device__ bool inside(uint64_t seed, int64_t i) {
  const float2 at = dart(seed, i);
  return fmaf(at.x, at.x, fmaf(at.y, at.y, -1.0f)) < 0;
}

__global__ void pi(uint64_t seed, int64_t samples, unsigned long long* hits) {
  const int64_t i = cg::this_grid().thread_rank();
  if (i >= samples) return;
  if (!inside(seed, i)) return;
  const cg::coalesced_group hitters = cg::coalesced_threads();
  const unsigned count = cg::inclusive_scan(hitters, 1u);
  if (hitters.thread_rank() == hitters.size() - 1) atomicAdd(hits, count);
}
