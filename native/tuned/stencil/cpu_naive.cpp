// One thread lays the weights on each cell in turn. Each addition waits for the one before.
#include "cpu/cpu_run.h"
#include "tuned/stencil/stencil.h"

namespace ws::stencil {
namespace {

void blurRows(Stencil& stencil, Range someRows) {
  const int64_t rows = stencil.rows, cols = stencil.cols;
  const int radius = stencil.radius, width = 2 * radius + 1;
  const float* in = stencil.in.at<float>(Place::Host);
  const float* weights = stencil.weights.at<float>(Place::Host);
  float* out = stencil.out.at<float>(Place::Host);

  for (int64_t row = someRows.begin; row < someRows.end; ++row) {
    for (int64_t col = 0; col < cols; ++col) {
      float sum = 0;
      for (int i = 0; i < width; ++i) {
        for (int j = 0; j < width; ++j) {
          const int64_t y = row - radius + i, x = col - radius + j;
          if (y >= 0 && y < rows && x >= 0 && x < cols)
            sum += weights[i * width + j] * in[y * cols + x];
        }
      }
      out[row * cols + col] = sum;
    }
  }
}

const Registered kVariant = cpuVariant<Stencil>("cpu-naive", &Stencil::rows, blurRows);

}  // namespace
}  // namespace ws::stencil
