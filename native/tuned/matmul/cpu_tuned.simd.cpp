// A tile of C stays in vector registers for a whole step: 6×64 with AVX-512, 6×16 with AVX2.
//
// Cost with AVX-512: 4 loads of B and 6 of A feed 24 fused multiply-adds of 16 lanes each.
#include "core/simd/vectors.h"
#include "tuned/matmul/cpu_step.h"

namespace ws::matmul::WS_SIMD_LEVEL {
namespace {

using namespace ws::WS_SIMD_LEVEL;

constexpr int kTileRows = 6;
constexpr int kTileVectors = kRegisters / 8;
constexpr int kTileCols = kTileVectors * kLanes;
static_assert(kStripRows % kTileRows == 0 && kStripCols % kTileCols == 0);

// c, whose rows are `width` apart, gets one packed panel of A times one of B.
void multiplyTile(const float* a, const float* b, int64_t depth, bool accumulate, float* c,
                  int64_t width) {
  Floats sums[kTileRows][kTileVectors];
  for (int i = 0; i < kTileRows; ++i) {
    for (int v = 0; v < kTileVectors; ++v) {
      sums[i][v] = broadcast(0.0f);
      prefetch(c + i * width + v * kLanes);
    }
  }
#if defined(__GNUC__)
#pragma GCC unroll 4
#endif
  for (int64_t p = 0; p < depth; ++p, a += kTileRows, b += kTileCols) {
    prefetch(a + depth * kTileRows);  // The next panel, which another core may have packed.
    Floats row[kTileVectors];
    for (int v = 0; v < kTileVectors; ++v) row[v] = load(b + v * kLanes);
    for (int i = 0; i < kTileRows; ++i) {
      const Floats factor = broadcast(a[i]);
      for (int v = 0; v < kTileVectors; ++v) sums[i][v] = multiplyAdd(factor, row[v], sums[i][v]);
    }
  }
  for (int i = 0; i < kTileRows; ++i) {
    for (int v = 0; v < kTileVectors; ++v) {
      float* cells = c + i * width + v * kLanes;
      store(cells, accumulate ? add(load(cells), sums[i][v]) : sums[i][v]);
    }
  }
}

// A tile that hangs over the edge of C is computed aside, and only its inner part is kept.
void multiplyEdgeTile(const Step& step, const float* a, const float* b, int64_t row, int64_t col) {
  float tile[kTileRows * kTileCols];
  multiplyTile(a, b, step.depth, false, tile, kTileCols);
  for (int64_t i = 0; i < kTileRows && row + i < step.rows; ++i) {
    float* cells = step.c + (row + i) * step.n + col;
    for (int64_t j = 0; j < kTileCols && col + j < step.cols; ++j) {
      cells[j] = tile[i * kTileCols + j] + (step.accumulate ? cells[j] : 0.0f);
    }
  }
}

}  // namespace

// A panel of A is kTileRows rows, column by column. Past the edge, the last row is repeated.
void packA(const Step& step, Range rows) {
  for (int64_t row = rows.begin; row < rows.end; row += kTileRows) {
    const float* from[kTileRows];
    for (int i = 0; i < kTileRows; ++i) {
      from[i] = step.a + (row + i < step.rows ? row + i : step.rows - 1) * step.k;
    }
    float* panel = step.packedA + row * step.depth;
    for (int64_t p = 0; p < step.depth; ++p) {
      for (int i = 0; i < kTileRows; ++i) panel[p * kTileRows + i] = from[i][p];
    }
  }
}

// A panel of B is kTileCols columns, row by row. Past the edge it holds zeros.
void packB(const Step& step, Range cols) {
  for (int64_t p = 0; p < step.depth; ++p) {
    for (int64_t col = cols.begin; col < cols.end; col += kTileCols) {
      const float* from = step.b + p * step.n + col;
      float* to = step.packedB + col * step.depth + p * kTileCols;
      if (col + kTileCols <= cols.end) {
        for (int v = 0; v < kTileVectors; ++v) store(to + v * kLanes, load(from + v * kLanes));
      } else {
        for (int j = 0; j < kTileCols; ++j) to[j] = col + j < cols.end ? from[j] : 0.0f;
      }
    }
  }
}

void multiplyStrip(const Step& step, Range rows, Range cols) {
  for (int64_t row = rows.begin; row < rows.end; row += kTileRows) {
    for (int64_t col = cols.begin; col < cols.end; col += kTileCols) {
      const float* a = step.packedA + row * step.depth;
      const float* b = step.packedB + col * step.depth;
      if (row + kTileRows <= rows.end && col + kTileCols <= cols.end) {
        multiplyTile(a, b, step.depth, step.accumulate, step.c + row * step.n + col, step.n);
      } else {
        multiplyEdgeTile(step, a, b, row, col);
      }
    }
  }
}

}  // namespace ws::matmul::WS_SIMD_LEVEL
