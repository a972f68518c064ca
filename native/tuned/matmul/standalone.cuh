// Stands in for matmul.h in an exported program.
#pragma once

#include "generated/data.cuh"
#include "tuned/matmul/tiling.h"

namespace ws::matmul {

struct Matmul : Data {
  Buffer& output = c;
  // The working memory of the tensor-core kernels.
  static constexpr bool kSplits = run::variant == "tensor" || run::variant == "mma";
  Buffer halves{kSplits ? halvesBytes(m, n, k) : 1, 0};
  // The sums over parts of k.
  Buffer partials{partialsBytes(m, n, k), 0};
};

}  // namespace ws::matmul
