// The rows lie end to end, so the matrix is one long array. Each thread loads 16 bytes of A and of
// B. That keeps four times as many bytes in flight, enough to cover the memory's latency.
//
// Cost: 12 bytes moved for each cell, at the full bandwidth of the memory.
#include "gpu/cuda/kernel_run.cuh"
#include "tuned/add/add.h"

namespace ws::add {
namespace {

template <class Cell>
struct alignas(16) Four {
  Cell x, y, z, w;
};

template <class Cell, class Output>
__global__ void __launch_bounds__(kThreads)
    addVectors(Index2 firstBlock, const Cell* __restrict__ a, const Cell* __restrict__ b, Output c,
               int64_t count) {
  const int64_t i = (firstBlock.x + blockIdx.x) * kCellsPerBlock + threadIdx.x * 4;

  if (i + 4 <= count) {
    const auto p = *reinterpret_cast<const Four<Cell>*>(a + i);
    const auto q = *reinterpret_cast<const Four<Cell>*>(b + i);
    store4(c, i, Four<Cell>{p.x + q.x, p.y + q.y, p.z + q.z, p.w + q.w});
  } else {
    for (int64_t last = i; last < count; ++last) c[last] = a[last] + b[last];
  }
}

const Registered kVariant = fixedKernel<Add>("tuned", [](auto& on, Add& add) {
  add.withType([&](auto zero) {
    using Cell = decltype(zero);
    auto c = output<Cell>(on, add.output);
    on.kernel(addVectors<Cell, decltype(c)>, input<Cell>(on, add.a), input<Cell>(on, add.b), c,
              add.cells());
  });
});

}  // namespace
}  // namespace ws::add
