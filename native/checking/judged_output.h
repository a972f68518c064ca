#pragma once

#include <cstring>
#include <memory>
#include <span>

#include "checking/cell_audit.h"

namespace ws {

// A matrix as its verification left it: all that a heatmap of it needs.
struct JudgedOutput {
  // The right values where some rows cross some columns, row by row. Called from many threads.
  using Expected = std::function<std::vector<double>(std::span<const int64_t> someRows,
                                                     std::span<const int64_t> someCols)>;

  ArrayLayout shape;
  const std::byte* cells;
  // Null if no cell is wrong.
  std::shared_ptr<const WrongCells> wrongCells;
  // The byte that an unwritten cell is full of, if there is such a cell.
  std::optional<uint8_t> poison;
  Expected expected;

  Tile tile(const Window& window) const;
  // Reads a copy of the cells, and so outlasts the next pass.
  TileReader keep() const;
};

template <class Cell>
bool isFullOf(const Cell& cell, uint8_t byte) {
  const uint64_t bits = byte * uint64_t{0x0101010101010101};
  return std::memcmp(&cell, &bits, sizeof cell) == 0;
}

}  // namespace ws
