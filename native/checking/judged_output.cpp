#include "checking/judged_output.h"

#include <algorithm>

namespace ws {

CellState JudgedOutput::stateOf(int64_t index) const {
  if (wrongCells && wrongCells->has(index)) return CellState::Wrong;
  return bits[index] == poison ? CellState::Unwritten : CellState::Right;
}

int64_t JudgedOutput::worstCell(Range someRows, Range someCols) const {
  if (wrongCells) {
    for (int64_t row = someRows.begin; row < someRows.end; ++row) {
      for (int64_t i = row * cols + someCols.begin; i < row * cols + someCols.end; ++i) {
        if (wrongCells->has(i)) return i;
      }
    }
  }
  if (poison) {
    for (int64_t row = someRows.begin; row < someRows.end; ++row) {
      const uint32_t* end = bits + row * cols + someCols.end;
      const uint32_t* found = std::find(end - someCols.size(), end, *poison);
      if (found != end) return found - bits;
    }
  }
  return someRows.begin * cols + someCols.begin;
}

}  // namespace ws
