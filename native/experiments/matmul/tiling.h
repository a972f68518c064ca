#pragma once

#include "harness/range.h"

namespace ws::matmul {

// The piece of C that one block computes, and the block's shape.
struct Tiling {
  int rows;
  int cols;
  Index2 block;
};
inline constexpr Tiling kTiled = {32, 32, {32, 32}};
inline constexpr Tiling kTuned = {128, 128, {128, 1}};

}  // namespace ws::matmul
