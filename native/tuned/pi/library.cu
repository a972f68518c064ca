// cuRAND's own Philox, used as NVIDIA advises: each thread seeds once, at its own offset in the
// stream, and then takes four words at a time. The darts and the reduction are those of `tuned`.
#include <curand_kernel.h>

#include "gpu/cuda/kernel_run.cuh"
#include "tuned/pi/block_total.cuh"
#include "tuned/pi/darts.h"

namespace ws::pi {
namespace {

__global__ void __launch_bounds__(kThreads)
    throwWithCurand(Index2 firstBlock, uint64_t seed, int64_t samples, int pairsPerThread,
                    Counter hits, Counter drawn) {
  const int64_t firstPair = ((firstBlock.x + blockIdx.x) * kThreads + threadIdx.x) * pairsPerThread;
  const int64_t left = max(samples - 2 * firstPair, int64_t{0});
  const auto myDrawn = static_cast<unsigned>(min(left, int64_t{2} * pairsPerThread));

  curandStatePhilox4_32_10_t state;
  curand_init(seed, kStream, static_cast<unsigned long long>(4 * firstPair), &state);

  unsigned myHits = 0;
#pragma unroll 8
  for (unsigned pair = 0; pair < myDrawn / 2; ++pair) {
    const uint4 words = curand4(&state);
    myHits += isHit(words.x, words.y) + isHit(words.z, words.w);
  }
  if (myDrawn % 2 == 1) {
    const uint4 words = curand4(&state);
    myHits += isHit(words.x, words.y);
  }
  addBlockTotals(myHits, myDrawn, hits, drawn);
}

const Registered kVariant = fixedKernel<Pi>("library", [](auto& on, Pi& pi) {
  on.kernel(throwWithCurand, pi.seed, pi.samples, pairsPerThread(pi.samples),
            on.counter(pi.counters, kHits), on.auditCounter(pi.counters, kDrawn));
});

}  // namespace
}  // namespace ws::pi
