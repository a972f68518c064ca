#pragma once

#include "core/range.h"

namespace ws::stencil {

// The tiling of `tuned`.
inline constexpr int kThreads = 256;
inline constexpr int kRowsPerThread = 16;

}  // namespace ws::stencil
