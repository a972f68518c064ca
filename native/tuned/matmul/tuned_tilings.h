// The sizes in which `tuned` is built. launch_rule.cpp chooses among them.
#pragma once

#include "tuned/matmul/tiling.h"

namespace ws::matmul {

struct PatchTiling : Tiling {
  // The piece of the tile that one thread computes.
  int patchRows;
  int patchCols;
  // How many steps' tiles lie in shared memory. They fit the 48 KiB that every card gives a block.
  int stages;
  // The compiler keeps to so few registers that this many blocks fit in an SM.
  int blocksPerSm;
  // Multiply-adds in one cycle of a busy SM that could do 128.
  double speed;
};

inline constexpr PatchTiling kPatchTilings[] = {
    {{128, 128, 8, {128, 1}}, 16, 8, 3, 2, 107}, {{64, 128, 16, {16, 8}}, 8, 8, 3, 4, 111},
    {{64, 64, 32, {8, 16}}, 8, 8, 2, 3, 98},     {{32, 64, 32, {16, 16}}, 8, 4, 3, 2, 75},
    {{16, 32, 64, {8, 32}}, 4, 4, 3, 2, 48},     {{128, 32, 16, {32, 4}}, 8, 4, 3, 6, 80},
    {{32, 128, 16, {4, 32}}, 4, 8, 3, 6, 80},
};
inline constexpr int kPatchTilingCount = sizeof kPatchTilings / sizeof(PatchTiling);

// For a product with one row, and for one with one column. Short sums need fewer threads each.
inline constexpr Tiling kVectorTilings[] = {
    {1, 32, 512, {32, 32}},
    {1, 128, 32, {128, 2}},
    {4, 1, 1024, {64, 4}},
    {64, 1, 64, {8, 64}},
};
inline constexpr int kVectorTilingCount = sizeof kVectorTilings / sizeof(Tiling);

// No two have the same block, so a launch says which of them it is for. An exported program can
// then repeat a run from any card. Snapshots hold launches, so a block must keep its tile for good.
constexpr bool isLaunchOf(const Tiling& tiling, const Geometry& launch) {
  return launch.block.x == tiling.block.x && launch.block.y == tiling.block.y;
}

}  // namespace ws::matmul
