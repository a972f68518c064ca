// A fill that holds so many values at once that a block of 1,024 threads cannot have its registers.
#include "gpu/cuda/kernel_run.cuh"
#include "tuned/fill/fill.h"

namespace ws::fill {
namespace {

constexpr int kHeld = 128;

template <class Cells>
__global__ void fillWastefully(Index2 firstBlock, Cells cells, int64_t rows, int64_t cols,
                               int32_t value, int rounds) {
  const int64_t col = (firstBlock.x + blockIdx.x) * blockDim.x + threadIdx.x;
  const int64_t row = (firstBlock.y + blockIdx.y) * blockDim.y + threadIdx.y;
  if (row >= rows || col >= cols) return;

  unsigned held[kHeld] = {};
  for (int round = 0; round < rounds; ++round) {
#pragma unroll
    for (int i = 0; i < kHeld; ++i) held[i] = held[i] * held[(i + 1) % kHeld] + threadIdx.x + i;
  }
#pragma unroll
  for (int i = 0; i < kHeld; ++i) value ^= static_cast<int32_t>(held[i]);
  cells[row * cols + col] = value;
}

const Registered kRow = registerExtraVariant(
    "fill", {.name = "test-registers", .kind = Kind::Simple, .summary = "Wasteful", .sources = {}});

const Registered kVariant = fixedKernel<Fill>("test-registers", [](auto& on, Fill& fill) {
  auto cells = output<int32_t>(on, fill.output);
  on.kernel(fillWastefully<decltype(cells)>, cells, fill.rows, fill.cols, fill.value, 0);
});

}  // namespace
}  // namespace ws::fill
