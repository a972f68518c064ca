#pragma once

#include "core/range.h"

namespace ws::scan {

// The tiling of `tuned`.
inline constexpr int kThreads = 256;
inline constexpr int kVectorsPerThread = 8;
inline constexpr int kCellsPerTile = kThreads * kVectorsPerThread * 4;

constexpr int64_t noticeBytes(int64_t n) { return 8 * ceilDiv(n, kCellsPerTile); }

}  // namespace ws::scan
