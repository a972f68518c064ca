#pragma once

#include "core/range.h"

namespace ws::transpose {

// The tiling of `tuned`: the piece of `in` that a block turns.
inline constexpr int kTileRows = 128;
inline constexpr int kTileCols = 64;
inline constexpr int kThreads = 1024;

}  // namespace ws::transpose
