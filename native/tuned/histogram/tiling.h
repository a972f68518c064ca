#pragma once

#include "core/range.h"

namespace ws::histogram {

inline constexpr int kBins = 256;

// The tiling of `tuned`.
inline constexpr int kThreads = 1024;
inline constexpr int kBlocksPerSm = 2;
inline constexpr int kBytesPerLoad = 16;

}  // namespace ws::histogram
