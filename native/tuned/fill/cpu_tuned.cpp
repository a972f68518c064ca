// One core cannot keep the memory bus busy, so every core takes chunks of the grid.
#include "core/simd/dispatch.h"
#include "core/thread_pool.h"
#include "cpu/cpu_run.h"
#include "tuned/fill/fill.h"

namespace ws::fill {

WS_SIMD_FUNCTION(void, fillChunk, int32_t* grid, Range cells, int32_t value, bool pastCache)

namespace {

constexpr int64_t kCellsPerChunk = int64_t{1} << 16;

void fillCells(Fill& fill, Range cells) {
  int32_t* grid = fill.output.at<int32_t>(Place::Host);
  const bool pastCache = fill.output.bytes() > kCacheBytes;
  parallelChunks(cells, kCellsPerChunk,
                 [&](Range chunk) { fillChunk()(grid, chunk, fill.value, pastCache); });
}

const Registered kVariant = cpuVariant<Fill>("cpu-tuned", &Fill::cells, fillCells);

}  // namespace
}  // namespace ws::fill
