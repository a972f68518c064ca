#pragma once

#include "core/range.h"

namespace ws::scan {

// The tiling of `tuned`.
inline constexpr int kThreads = 256;
inline constexpr int kVectorsPerThread = 8;
inline constexpr int kCellsPerTile = kThreads * kVectorsPerThread * 4;

// Memory moves in sectors of 32 bytes, so notices that shared one would wait for each other.
inline constexpr int kBytesPerNotice = 32;
constexpr int64_t noticeBytes(int64_t n) { return kBytesPerNotice * ceilDiv(n, kCellsPerTile); }

}  // namespace ws::scan
