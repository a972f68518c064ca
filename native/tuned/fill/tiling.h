#pragma once

#include "core/range.h"

namespace ws::fill {

// The tiling of `tuned`.
inline constexpr int kThreads = 256;
inline constexpr int kVectorsPerThread = 2;
inline constexpr int kCellsPerBlock = kThreads * kVectorsPerThread * 4;

}  // namespace ws::fill
