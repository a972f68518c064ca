// The textbook's 2D array: a table with a pointer to each row, so that a kernel can say
// grid[row][col]. The pointers must be device addresses, so a set-up kernel builds the table.
//
// Cost: one more launch, and each thread loads its row's pointer before it can store 4 bytes.
#include "gpu/kernel/simple_kernel.h"
#include "tuned/fill/fill.h"

namespace ws::fill {
namespace {

struct PointAtRows {
  WS_ANYWHERE void operator()(int64_t row, int32_t** rowPointers, int32_t* cells,
                              int64_t cols) const {
    rowPointers[row] = cells + row * cols;
  }
};

struct FillThroughRows {
  template <class Table, class Cells>
  WS_ANYWHERE void operator()(Thread t, Table rowPointers, Cells cells, int64_t rows, int64_t cols,
                              int32_t value, bool guard) const {
    const int64_t col = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
    const int64_t row = t.blockIdx.y * t.blockDim.y + t.threadIdx.y;
    if (guard && (row >= rows || col >= cols)) return;

    const Cells thisRow = movedTo(cells, rowPointers[row]);
    thisRow[col] = value;
  }
};

const Registered kVariant = simpleKernel<Fill>("naive", [](auto& on, Fill& fill) {
  on.setUp(fill.rows, PointAtRows{}, address<int32_t*>(on, fill.rowPointers),
           address<int32_t>(on, fill.output), fill.cols);
  on.threads(FillThroughRows{}, input<int32_t*>(on, fill.rowPointers),
             output<int32_t>(on, fill.output), fill.rows, fill.cols, fill.value, on.guard());
});

}  // namespace
}  // namespace ws::fill
