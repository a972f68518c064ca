// Each thread computes one cell of C: a row of A times a column of B. x runs along a row, so a warp
// reads neighbouring cells of B, and all of it reads the same cell of A.
//
// Cost: two loads for each multiply-add. The caches serve most of them, but not fast enough.
#include "gpu/kernel/simple_kernel.h"
#include "tuned/matmul/matmul.h"

namespace ws::matmul {
namespace {

struct MultiplyCell {
  template <class Input, class Output>
  WS_ANYWHERE void operator()(Thread t, Input a, Input b, Output c, int64_t m, int64_t n, int64_t k,
                              bool guard) const {
    const int64_t col = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
    const int64_t row = t.blockIdx.y * t.blockDim.y + t.threadIdx.y;
    if (guard && (row >= m || col >= n)) return;

    float sum = 0;
    for (int64_t p = 0; p < k; ++p) sum += a[row * k + p] * b[p * n + col];
    c[row * n + col] = sum;
  }
};

const Registered kVariant = simpleKernel<Matmul>("naive", [](auto& on, Matmul& matmul) {
  on.threads(MultiplyCell{}, input<float>(on, matmul.a), input<float>(on, matmul.b),
             output<float>(on, matmul.output), matmul.m, matmul.n, matmul.k, on.guard());
});

}  // namespace
}  // namespace ws::matmul
