// The data of a fill.
#pragma once

#include "gpu/standalone/matrix.cuh"
#include "tuned/fill/tiling.h"

namespace ws::fill {

struct Fill {
  int64_t rows = run::rows, cols = run::cols;
  int32_t value = run::value;
  // The poison must never be the right answer.
  int poison = value == -1 ? 0xA5 : kPoison;
  Buffer output{cells() * 4, poison};

  int64_t cells() const { return rows * cols; }
  void print() const { printMatrix(output.download<int32_t>(), poison); }
};

}  // namespace ws::fill
