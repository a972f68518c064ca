// Away from the ends of a row no weight hangs over, so a whole vector of cells takes the same
// steps. Four vectors go at once, so that a multiply-add need not wait for the one before.
#include "core/range.h"
#include "core/simd/vectors.h"

namespace ws::stencil::WS_SIMD_LEVEL {
namespace {

using namespace ws::WS_SIMD_LEVEL;

// The rows of `in` and of the weights that one row of the output needs.
struct Band {
  const float* in;
  const float* weights;
  int64_t height;
  int64_t cols;
  int radius;
  int width = 2 * radius + 1;
};

float blurCell(const Band& band, int64_t col) {
  float sum = 0;
  for (int64_t i = 0; i < band.height; ++i) {
    for (int j = 0; j < band.width; ++j) {
      const int64_t x = col - band.radius + j;
      if (x >= 0 && x < band.cols)
        sum += band.weights[i * band.width + j] * band.in[i * band.cols + x];
    }
  }
  return sum;
}

template <int kVectors>
void blurVectors(const Band& band, int64_t col, float* out) {
  Floats sums[kVectors];
  for (Floats& sum : sums) sum = broadcast(0.0f);
  for (int64_t i = 0; i < band.height; ++i) {
    const float* cells = band.in + i * band.cols + col - band.radius;
    for (int j = 0; j < band.width; ++j) {
      const Floats weight = broadcast(band.weights[i * band.width + j]);
      for (int v = 0; v < kVectors; ++v)
        sums[v] = multiplyAdd(weight, load(cells + j + v * kLanes), sums[v]);
    }
  }
  for (int v = 0; v < kVectors; ++v) store(out + col + v * kLanes, sums[v]);
}

}  // namespace

void blurRow(const float* in, const float* weights, float* out, int64_t height, int64_t cols,
             int radius) {
  const Band band{in, weights, height, cols, radius};
  int64_t col = 0;
  for (; col < radius && col < cols; ++col) out[col] = blurCell(band, col);
  for (; col + 4 * kLanes + radius <= cols; col += 4 * kLanes) blurVectors<4>(band, col, out);
  for (; col + kLanes + radius <= cols; col += kLanes) blurVectors<1>(band, col, out);
  for (; col < cols; ++col) out[col] = blurCell(band, col);
}

}  // namespace ws::stencil::WS_SIMD_LEVEL
