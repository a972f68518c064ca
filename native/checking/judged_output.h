#pragma once

#include <memory>

#include "checking/cell_audit.h"

namespace ws {

// A matrix as its verification left it: all that a heatmap of it needs.
struct JudgedOutput {
  const uint32_t* bits;
  int64_t cols;
  // Null if no cell is wrong.
  std::shared_ptr<const WrongCells> wrongCells;
  // What an unwritten cell holds, if there is one.
  std::optional<uint32_t> poison;

  CellState stateOf(int64_t index) const;
  // The first wrong cell of a rectangle, else its first unwritten one, else its corner.
  int64_t worstCell(Range someRows, Range someCols) const;
};

}  // namespace ws
