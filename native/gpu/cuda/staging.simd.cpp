// An upload that fits in the ring is faster when stored past the cores' caches, from which the copy
// engine would otherwise have to fetch it. A larger one is faster through them.
#include "core/simd/write_cells.h"

namespace ws::gpu::WS_SIMD_LEVEL {

using namespace ws::WS_SIMD_LEVEL;

void copyPastCache(int32_t* to, const int32_t* from, int64_t cells) {
  writeCells(
      to, {0, cells}, true, [=](int64_t i) { return from[i]; },
      [=](int64_t i) { return load(from + i); });
}

}  // namespace ws::gpu::WS_SIMD_LEVEL
