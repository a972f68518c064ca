// The rows lie end to end, so the grid is one long array. Each thread stores 16 bytes at a time,
// and does so more than once: fewer threads to start, and 512 bytes for each store of a warp.
//
// Cost: 4 bytes written for each cell, at the full bandwidth of the memory.
#include "gpu/cuda/kernel_run.cuh"
#include "tuned/fill/fill.h"

namespace ws::fill {
namespace {

template <class Cells>
__global__ void __launch_bounds__(kThreads)
    fillVectors(Index2 firstBlock, Cells cells, int64_t count, int32_t value) {
  const int64_t blockStart = (firstBlock.x + blockIdx.x) * kCellsPerBlock;

#pragma unroll
  for (int vector = 0; vector < kVectorsPerThread; ++vector) {
    const int64_t i = blockStart + (vector * kThreads + threadIdx.x) * 4;
    if (i + 4 <= count) {
      store4(cells, i, make_int4(value, value, value, value));
    } else {
      for (int64_t last = i; last < count; ++last) cells[last] = value;
    }
  }
}

const Registered kVariant = fixedKernel<Fill>("tuned", [](auto& on, Fill& fill) {
  auto cells = output<int32_t>(on, fill.output);
  on.kernel(fillVectors<decltype(cells)>, cells, fill.cells(), fill.value);
});

}  // namespace
}  // namespace ws::fill
