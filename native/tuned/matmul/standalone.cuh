// The data of a matrix multiply.
#pragma once

#include "gpu/standalone/matrix.cuh"
#include "tuned/matmul/tiling.h"

namespace ws::matmul {

struct Matmul {
  int64_t m = run::m, n = run::n, k = run::k;
  Buffer a{m * k * 4, 0}, b{k * n * 4, 0};
  Buffer output{m * n * 4, kPoison};
  // The working memory of the tensor-core kernels.
  static constexpr bool kSplits = run::variant == "tensor" || run::variant == "mma";
  Buffer halves{kSplits ? halvesBytes(m, n, k) : 1, 0};
  // The sums over parts of k.
  Buffer partials{partialsBytes(m, n, k), 0};

  Matmul() {
    a.upload(randomCells<float>(run::seed, 1, m * k, run::range));
    b.upload(randomCells<float>(run::seed, 2, k * n, run::range));
  }

  void print() const { printMatrix(output.download<float>()); }
};

}  // namespace ws::matmul
