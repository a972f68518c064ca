#pragma once

#include "core/range.h"

namespace ws::reduce {

// The tiling of `tuned`.
inline constexpr int kThreads = 512;
inline constexpr int kVectorsPerThread = 4;
inline constexpr int kCellsPerBlock = kThreads * kVectorsPerThread * 4;

}  // namespace ws::reduce
