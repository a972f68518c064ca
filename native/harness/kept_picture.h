#pragma once

#include <memory>

#include "harness/problem.h"

namespace ws {

// A run's output, kept after the run so that zooming into it runs nothing.
struct KeptPicture {
  // `tile` works out each cell's error from this problem's inputs.
  std::shared_ptr<Problem> problem;
  TileReader tile;
  // The packed writer of every cell, if the run was traced.
  std::vector<uint64_t> allWriters;

  std::optional<std::vector<uint64_t>> writers(const Window& window) const {
    if (allWriters.empty()) return std::nullopt;
    std::vector<uint64_t> found;
    for (int64_t i = 0; i < window.height; ++i) {
      const int64_t first = (window.row + i * window.rowStep) * problem->outputCols() + window.col;
      for (int64_t j = 0; j < window.width; ++j)
        found.push_back(allWriters.at(static_cast<size_t>(first + j * window.colStep)));
    }
    return found;
  }
};

}  // namespace ws
