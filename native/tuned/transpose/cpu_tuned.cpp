// The GPU's cure works here too. Each core copies a tile's rows into a small padded buffer, and
// writes the buffer's columns out as rows. So every cache line of the matrices is used whole.
#include <algorithm>

#include "core/thread_pool.h"
#include "cpu/cpu_run.h"
#include "tuned/transpose/transpose.h"

namespace ws::transpose {
namespace {

constexpr int64_t kSide = 64;
constexpr int64_t kTilesPerChunk = 16;

int64_t tilesIn(const Transpose& transpose) {
  return ceilDiv(transpose.rows, kSide) * ceilDiv(transpose.cols, kSide);
}

void turnTile(const float* in, float* out, int64_t rows, int64_t cols, int64_t index) {
  const int64_t top = index % ceilDiv(rows, kSide) * kSide;
  const int64_t left = index / ceilDiv(rows, kSide) * kSide;
  const int64_t height = std::min(kSide, rows - top), width = std::min(kSide, cols - left);

  float tile[kSide][kSide + 4];
  for (int64_t y = 0; y < height; ++y) std::copy_n(in + (top + y) * cols + left, width, tile[y]);
  for (int64_t x = 0; x < width; ++x) {
    float* row = out + (left + x) * rows + top;
    for (int64_t y = 0; y < height; ++y) row[y] = tile[y][x];
  }
}

void turnTiles(Transpose& transpose, Range tiles) {
  const float* in = transpose.in.at<float>(Place::Host);
  float* out = transpose.out.at<float>(Place::Host);
  parallelChunks(tiles, kTilesPerChunk, [&](Range chunk) {
    for (int64_t i = chunk.begin; i < chunk.end; ++i)
      turnTile(in, out, transpose.rows, transpose.cols, i);
  });
}

const Registered kVariant = cpuVariant<Transpose>("cpu-tuned", tilesIn, turnTiles);

}  // namespace
}  // namespace ws::transpose
