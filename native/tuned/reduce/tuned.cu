// With one cell a thread, most of the work is the tree. Here each thread first adds up 16 cells in
// a register. It asks for them in four loads of 16 bytes, all before it needs the first, which
// keeps enough bytes in flight to cover the memory's latency. The rest is `shuffles`.
//
// Cost: 4 bytes read for each cell, and one atomic add for 8,192 of them.
#include "gpu/cuda/kernel_run.cuh"
#include "tuned/reduce/reduce.h"

namespace ws::reduce {
namespace {

constexpr int kWarps = kThreads / 32;

// All 32 lanes must call it. Lane 0 gets the total.
__device__ __forceinline__ unsigned warpTotal(unsigned value) {
  for (int half = 16; half > 0; half /= 2) value += __shfl_down_sync(0xFFFFFFFF, value, half);
  return value;
}

__global__ void __launch_bounds__(kThreads)
    addVectors(Index2 firstBlock, const unsigned* __restrict__ in, unsigned* sum, int64_t n) {
  __shared__ unsigned totals[kWarps];
  const int64_t first = (firstBlock.x + blockIdx.x) * kCellsPerBlock;
  unsigned own = 0;

  if (first + kCellsPerBlock <= n) {
    const uint4* vectors = reinterpret_cast<const uint4*>(in + first) + threadIdx.x;
    uint4 loaded[kVectorsPerThread];
#pragma unroll
    for (int i = 0; i < kVectorsPerThread; ++i) loaded[i] = vectors[i * kThreads];
#pragma unroll
    for (const uint4 four : loaded) own += four.x + four.y + four.z + four.w;
  } else {
    // Only the last block has to watch for the end.
    for (int64_t i = first + threadIdx.x; i < n; i += kThreads) own += in[i];
  }

  const unsigned ofWarp = warpTotal(own);
  if (threadIdx.x % 32 == 0) totals[threadIdx.x / 32] = ofWarp;
  __syncthreads();

  if (threadIdx.x >= 32) return;
  const unsigned ofBlock = warpTotal(threadIdx.x < kWarps ? totals[threadIdx.x] : 0);
  if (threadIdx.x == 0) atomicAdd(sum, ofBlock);
}

const Registered kVariant = fixedKernel<Reduce>("tuned", [](auto& on, Reduce& reduce) {
  on.kernel(addVectors, input<unsigned>(on, reduce.in), address<unsigned>(on, reduce.sum),
            reduce.n);
});

}  // namespace
}  // namespace ws::reduce
