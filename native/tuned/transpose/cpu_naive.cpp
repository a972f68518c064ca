// One thread reads along the rows, and so writes down the columns. Each write lands in another
// cache line, which in a large matrix is gone again before its next cell is written.
#include "cpu/cpu_run.h"
#include "tuned/transpose/transpose.h"

namespace ws::transpose {
namespace {

void turnRows(Transpose& transpose, Range someRows) {
  const int64_t rows = transpose.rows, cols = transpose.cols;
  const float* in = transpose.in.at<float>(Place::Host);
  float* out = transpose.out.at<float>(Place::Host);
  for (int64_t row = someRows.begin; row < someRows.end; ++row) {
    for (int64_t col = 0; col < cols; ++col) out[col * rows + row] = in[row * cols + col];
  }
}

const Registered kVariant = cpuVariant<Transpose>("cpu-naive", &Transpose::rows, turnRows);

}  // namespace
}  // namespace ws::transpose
