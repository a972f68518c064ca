// Each core stores a whole vector at a time: 16 cells with AVX-512, 8 with AVX2. A large grid goes
// past the cache, which halves the traffic: an ordinary store would read each line first.
#include "core/simd/write_cells.h"

namespace ws::fill::WS_SIMD_LEVEL {

using namespace ws::WS_SIMD_LEVEL;

void fillChunk(int32_t* grid, Range cells, int32_t value, bool pastCache) {
  writeCells(
      grid, cells, pastCache, [=](int64_t) { return value; },
      [=](int64_t) { return broadcast(value); });
}

}  // namespace ws::fill::WS_SIMD_LEVEL
