// Every core takes rows of the output. Rows of weights that hang over the top or the bottom are
// left out here, so the vector code need not check for them.
#include "core/simd/dispatch.h"
#include "core/thread_pool.h"
#include "cpu/cpu_run.h"
#include "tuned/stencil/stencil.h"

namespace ws::stencil {

WS_SIMD_FUNCTION(void, blurRow, const float* in, const float* weights, float* out, int64_t height,
                 int64_t cols, int radius)

namespace {

constexpr int64_t kTermsPerChunk = int64_t{1} << 20;

void blurRows(Stencil& stencil, Range someRows) {
  const int64_t rows = stencil.rows, cols = stencil.cols;
  const int radius = stencil.radius, width = 2 * radius + 1;
  const float* in = stencil.in.at<float>(Place::Host);
  const float* weights = stencil.weights.at<float>(Place::Host);
  float* out = stencil.out.at<float>(Place::Host);

  parallelChunks(someRows, ceilDiv(kTermsPerChunk, cols * width * width), [&](Range chunk) {
    for (int64_t row = chunk.begin; row < chunk.end; ++row) {
      const int64_t top = std::max<int64_t>(row - radius, 0);
      const int64_t height = std::min(row + radius + 1, rows) - top;
      blurRow()(in + top * cols, weights + (top - row + radius) * width, out + row * cols, height,
                cols, radius);
    }
  });
}

const Registered kVariant = cpuVariant<Stencil>("cpu-tuned", &Stencil::rows, blurRows);

}  // namespace
}  // namespace ws::stencil
