// In `coarsened`, the lanes of a warp still wait for each other when their bins share a bank. Here
// the block has 32 copies of the bins, one for each lane, and each copy lies wholly in one bank. So
// no lane waits for another, whatever the data is. There are only as many blocks as the GPU holds
// at once, and each strides through the whole list, 16 bytes to a load.
//
// Cost: 1 byte read and one atomic add in shared memory for each cell, and 32 KiB for each block.
#include "gpu/cuda/kernel_run.cuh"
#include "tuned/histogram/histogram.h"

namespace ws::histogram {
namespace {

// `own` points at this lane's count of bin 0.
__device__ __forceinline__ void countVector(unsigned* own, uint4 vector) {
  const unsigned words[] = {vector.x, vector.y, vector.z, vector.w};
#pragma unroll
  for (const unsigned word : words) {
#pragma unroll
    for (int shift = 0; shift < 32; shift += 8) atomicAdd(own + 32 * (word >> shift & 0xFF), 1);
  }
}

__global__ void __launch_bounds__(kThreads)
    countByLane(Index2 firstBlock, int64_t blocks, const unsigned char* __restrict__ in,
                unsigned* bins, int64_t n) {
  __shared__ unsigned counts[kBins * 32];
  for (int i = threadIdx.x; i < kBins * 32; i += kThreads) counts[i] = 0;
  __syncthreads();

  unsigned* own = counts + threadIdx.x % 32;
  const uint4* vectors = reinterpret_cast<const uint4*>(in);
  const int thread = int(firstBlock.x + blockIdx.x) * kThreads + threadIdx.x;
  const int threads = int(blocks) * kThreads;
  const int whole = int(n / kBytesPerLoad);

  // Each load is asked for a turn early, and travels while the one before is counted.
  if (thread < whole) {
    uint4 arrived = vectors[thread];
    for (int i = thread + threads; i < whole; i += threads) {
      const uint4 next = vectors[i];
      countVector(own, arrived);
      arrived = next;
    }
    countVector(own, arrived);
  }
  if (thread < n % kBytesPerLoad) atomicAdd(own + 32 * in[n - 1 - thread], 1);
  __syncthreads();

  // Each thread starts at another copy, so that here too every lane has a bank to itself.
  const int bin = threadIdx.x;
  if (bin >= kBins) return;
  unsigned total = 0;
  for (int copy = 0; copy < 32; ++copy) total += counts[32 * bin + (bin + copy) % 32];
  if (total > 0) atomicAdd(&bins[bin], total);
}

const Registered kVariant = fixedKernel<Histogram>("tuned", [](auto& on, Histogram& histogram) {
  const Range cells = on.chunk(histogram.n);
  on.kernel(countByLane, on.geometry().grid.x, input<unsigned char>(on, histogram.in) + cells.begin,
            address<unsigned>(on, histogram.bins), cells.size());
});

}  // namespace
}  // namespace ws::histogram
