// Each thread adds one cell. The kernel is the same whatever memory the pointers lead to: with
// managed memory, its first touch of a page stops it until the driver has brought that page over.
//
// Cost: 12 bytes moved for one addition, so memory sets the pace and arithmetic is free.
#include "gpu/kernel/simple_kernel.h"
#include "tuned/add/add.h"

namespace ws::add {
namespace {

struct AddCell {
  template <class Input, class Output>
  WS_ANYWHERE void operator()(Thread t, Input a, Input b, Output c, int64_t rows, int64_t cols,
                              bool guard) const {
    const int64_t col = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
    const int64_t row = t.blockIdx.y * t.blockDim.y + t.threadIdx.y;
    if (guard && (row >= rows || col >= cols)) return;

    const int64_t i = row * cols + col;
    c[i] = a[i] + b[i];
  }
};

const Registered kVariant = simpleKernel<Add>("naive", [](auto& on, Add& add) {
  add.withType([&](auto zero) {
    using Cell = decltype(zero);
    on.threads(AddCell{}, input<Cell>(on, add.a), input<Cell>(on, add.b),
               output<Cell>(on, add.output), add.rows, add.cols, on.guard());
  });
});

}  // namespace
}  // namespace ws::add
