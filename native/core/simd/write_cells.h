#pragma once

#include "core/range.h"
#include "core/simd/vectors.h"

namespace ws::WS_SIMD_LEVEL {

// Sets out[i] to cellAt(i) over a range, a whole aligned vectorAt(i) at a time where it can.
// An ordinary store first reads the cache line that it is about to overwrite; `pastCache` saves
// that read, which pays once the output no longer fits in the cache.
template <class Cell, class CellAt, class VectorAt>
void writeCells(Cell* out, Range cells, bool pastCache, CellAt cellAt, VectorAt vectorAt) {
  constexpr uintptr_t kAlignment = kLanes * sizeof(Cell);
  int64_t i = cells.begin;
  for (; i < cells.end && reinterpret_cast<uintptr_t>(out + i) % kAlignment != 0; ++i) {
    out[i] = cellAt(i);
  }
  if (pastCache) {
    for (; i + kLanes <= cells.end; i += kLanes) stream(out + i, vectorAt(i));
    finishStreams();
  } else {
    for (; i + kLanes <= cells.end; i += kLanes) store(out + i, vectorAt(i));
  }
  for (; i < cells.end; ++i) out[i] = cellAt(i);
}

}  // namespace ws::WS_SIMD_LEVEL
