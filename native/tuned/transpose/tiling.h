#pragma once

#include "core/range.h"

namespace ws::transpose {

// The tiling of `tuned`.
inline constexpr int kTile = 64;
inline constexpr int kThreadRows = 4;

}  // namespace ws::transpose
