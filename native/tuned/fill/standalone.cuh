// Stands in for fill.h in an exported program.
#pragma once

#include "generated/data.cuh"
#include "tuned/fill/tiling.h"

namespace ws::fill {

struct Fill : Data {
  Buffer& output = grid;

  int64_t cells() const { return rows * cols; }
};

}  // namespace ws::fill
