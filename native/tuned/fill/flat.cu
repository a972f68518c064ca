// A 2D grid needs no table: in row-major order, cell (row, col) is number row * cols + col.
// x runs along a row, so the threads of a warp write neighbouring addresses in one transaction.
//
// Cost: one 4-byte store a thread. Starting the threads takes longer than their stores do.
#include "gpu/kernel/simple_kernel.h"
#include "tuned/fill/fill.h"

namespace ws::fill {
namespace {

struct FillFlat {
  template <class Cells>
  WS_ANYWHERE void operator()(Thread t, Cells cells, int64_t rows, int64_t cols, int32_t value,
                              bool guard) const {
    const int64_t col = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
    const int64_t row = t.blockIdx.y * t.blockDim.y + t.threadIdx.y;
    if (guard && (row >= rows || col >= cols)) return;

    cells[row * cols + col] = value;
  }
};

const Registered kVariant = simpleKernel<Fill>("flat", [](auto& on, Fill& fill) {
  on.threads(FillFlat{}, output<int32_t>(on, fill.output), fill.rows, fill.cols, fill.value,
             on.guard());
});

}  // namespace
}  // namespace ws::fill
