#pragma once

#include <memory>

#include "checking/problem.h"

namespace ws {

// Who wrote each of some cells, packed, and on which source line. Only the emulator knows lines.
struct Writers {
  std::vector<uint64_t> packed;
  std::vector<int32_t> lines;
};

// A run's output, kept after the run so that zooming into it runs nothing.
struct KeptPicture {
  // `tile` works out each cell's error from this problem's inputs.
  std::shared_ptr<Problem> problem;
  TileReader tile;
  int64_t cols;
  // Of every cell, if the run was traced.
  Writers all;

  std::optional<Writers> writers(const Window& window) const {
    if (all.packed.empty()) return std::nullopt;
    Writers found;
    for (int64_t i = 0; i < window.height; ++i) {
      const int64_t first = (window.row + i * window.rowStep) * cols + window.col;
      for (int64_t j = 0; j < window.width; ++j) {
        const auto cell = static_cast<size_t>(first + j * window.colStep);
        found.packed.push_back(all.packed.at(cell));
        if (!all.lines.empty()) found.lines.push_back(all.lines.at(cell));
      }
    }
    return found;
  }
};

}  // namespace ws
