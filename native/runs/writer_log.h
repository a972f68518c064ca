#pragma once

#include "core/range.h"

namespace ws {

// Who wrote a cell, in one word, so that racing writers cannot leave a mixture behind:
// the block's number in the grid, 10 bits of thread within the block, and 10 bits of SM.
constexpr uint64_t kNoWriter = ~uint64_t{0};
constexpr unsigned kNoSm = 1023;

WS_ANYWHERE uint64_t packWriter(int64_t block, unsigned thread, unsigned sm) {
  return static_cast<uint64_t>(block) << 20 | thread << 10 | sm;
}

// Keeps the writers of a window's points, and ignores all other cells.
struct WriterLog {
  uint64_t* writers = nullptr;
  Window window;
  int64_t cols = 1;

  // Where the writer of a cell goes, or null.
  WS_ANYWHERE uint64_t* slot(int64_t cell) const {
    if (!writers) return nullptr;
    const int64_t down = cell / cols - window.row;
    if (down < 0 || down % window.rowStep != 0) return nullptr;
    const int64_t across = cell % cols - window.col;
    if (across < 0 || across % window.colStep != 0) return nullptr;
    const int64_t i = down / window.rowStep;
    const int64_t j = across / window.colStep;
    return i < window.height && j < window.width ? writers + i * window.width + j : nullptr;
  }
};

}  // namespace ws
