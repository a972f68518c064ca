#pragma once

#include "core/range.h"

namespace ws::add {

// The tiling of `tuned`.
inline constexpr int kThreads = 256;
inline constexpr int kCellsPerBlock = kThreads * 4;

}  // namespace ws::add
