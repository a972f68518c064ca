#pragma once

#include "checking/matrix_problem.h"
#include "core/array.h"
#include "core/params.h"

namespace ws {

constexpr uint32_t kStreamA = 1;
constexpr uint32_t kStreamB = 2;

// Fills `cells` cells from one stream of the parameters' seed, over their range.
Array::Generator randomCells(const Params& params, uint32_t stream, CellType type, int64_t cells);

inline Array randomInput(const Params& params, uint32_t stream, CellType type, int64_t cells) {
  return {Role::Input, cells * kCellBytes, randomCells(params, stream, type, cells)};
}

}  // namespace ws
