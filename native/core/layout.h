// A problem's arrays and its kernel's arguments. The engine works them out from problem.json, and
// has checked them: see electron/common/model/problems/layout.ts.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/array.h"
#include "core/cell_type.h"

namespace ws {

struct RandomCells {
  uint64_t seed;
  uint32_t stream;
  // Both ends belong to a range of integers. Without one, an integer is the top bits of its word.
  std::optional<std::array<double, 2>> range;
  // The power to which a uniform draw from [0, 1) is raised.
  int skew;
};

struct ArrayLayout {
  std::string name;
  CellType type;
  Role role;
  int64_t rows;
  int64_t cols;
  // These follow the matrix in the same buffer. They are verified, but neither random nor drawn.
  int64_t trailingCells;
  std::optional<RandomCells> random;

  int64_t cells() const { return rows * cols + trailingCells; }
  int64_t bytes() const { return cells() * bytesOf(type); }
};

struct KernelArgument {
  // A pointer to the array with this index, or else the value in `bits`.
  std::optional<size_t> array;
  uint64_t bits = 0;
};

struct Layout {
  std::vector<ArrayLayout> arrays;
  std::vector<KernelArgument> arguments;
  // A cell may be off by the first, plus the second times its right value.
  double absoluteTolerance = 0;
  double relativeTolerance = 0;
  // The 8-byte cells of working memory that a kernel may take as one more parameter.
  int64_t scratchCells = 0;
};

}  // namespace ws
