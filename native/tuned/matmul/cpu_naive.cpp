// The definition, as the textbook writes it: each cell is a row of A times a column of B.
//
// Cost: walking down a column of B touches a new cache line for every term. That, and not the
// arithmetic, makes this loop so easy for a GPU to beat.
#include "cpu/cpu_run.h"
#include "tuned/matmul/matmul.h"

namespace ws::matmul {
namespace {

void multiplyCells(Matmul& matmul, Range cells) {
  const float* a = matmul.a.at<float>(Place::Host);
  const float* b = matmul.b.at<float>(Place::Host);
  float* c = matmul.output.at<float>(Place::Host);
  const int64_t n = matmul.n;
  const int64_t k = matmul.k;

  for (int64_t cell = cells.begin; cell < cells.end; ++cell) {
    const int64_t row = cell / n;
    const int64_t col = cell % n;
    double sum = 0;
    for (int64_t p = 0; p < k; ++p) sum += double{a[row * k + p]} * b[p * n + col];
    c[cell] = static_cast<float>(sum);
  }
}

const Registered kVariant = cpuVariant<Matmul>("cpu-naive", &Matmul::cells, multiplyCells);

}  // namespace
}  // namespace ws::matmul
