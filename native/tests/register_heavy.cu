// A fill that holds so many values at once that a block of 1,024 threads cannot have its registers.
#include "gpu/cuda/kernel_run.cuh"
#include "tuned/fill/fill.h"

namespace ws::fill {
namespace {

constexpr int kHeld = 128;

struct FillWastefully {
  template <class Cells>
  __device__ void operator()(Thread t, Cells cells, int64_t rows, int64_t cols, int32_t value,
                             int rounds) const {
    const int64_t col = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
    const int64_t row = t.blockIdx.y * t.blockDim.y + t.threadIdx.y;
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
};

const Registered kRow = registerExtraVariant(
    "fill", {.name = "test-registers", .kind = Kind::Simple, .summary = "Wasteful", .sources = {}});

const Registered kVariant = fixedKernel<Fill>("test-registers", [](auto& on, Fill& fill) {
  on.threads(FillWastefully{}, output<int32_t>(on, fill.output), fill.rows, fill.cols, fill.value,
             0);
});

}  // namespace
}  // namespace ws::fill
