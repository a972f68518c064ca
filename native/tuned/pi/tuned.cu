// Each thread throws many darts and counts its hits in a register. Philox needs no state: the
// counter is the loop's index, and all four words of a result are used.
//
// Within a block only the counter's lowest word changes, so the compiler lifts part of the first
// rounds out of the loop.
//
// Cost: about 18 wide multiplications for two darts, and no memory traffic at all.
#include "gpu/cuda/kernel_run.cuh"
#include "tuned/pi/block_total.cuh"
#include "tuned/pi/darts.h"

namespace ws::pi {
namespace {

// Given the same in C++, the compiler treats Philox's constants as 64 bits wide, and spends an
// addition on their empty upper half after every multiplication.
struct WideMultiply {
  WS_ANYWHERE uint64_t operator()(uint32_t a, uint32_t b) const {
    uint64_t product = uint64_t{a} * b;
#ifdef __CUDA_ARCH__
    asm("mul.wide.u32 %0, %1, %2;" : "=l"(product) : "r"(a), "r"(b));
#endif
    return product;
  }
};

// 1 for a hit, else 0. This is pastRim() with every sign turned, which is a whole number. Clamping
// is free with a multiply-add, and floats are counted by units that Philox leaves idle.
__device__ __forceinline__ float hit(uint32_t xWord, uint32_t yWord) {
  const auto x = static_cast<float>(xWord);
  const auto y = static_cast<float>(yWord);
  return __saturatef(fmaf(-x, x, fmaf(-y, y, kRadiusSquared)));
}

__global__ void __launch_bounds__(kThreads)
    throwMany(Index2 firstBlock, uint64_t seed, int64_t samples, int pairsPerThread, Counter hits,
              Counter drawn) {
  const int pairsPerBlock = kThreads * pairsPerThread;
  const int64_t firstPair = (firstBlock.x + blockIdx.x) * pairsPerBlock;
  unsigned myHits = 0;
  unsigned myDrawn = 0;

  if (2 * (firstPair + pairsPerBlock) <= samples) {
    // pairsPerBlock is a power of two, so the low word cannot wrap within a block.
    const auto high = static_cast<uint32_t>(firstPair >> 32);
    uint32_t low = static_cast<uint32_t>(firstPair) + threadIdx.x;
    float count = 0;
#pragma unroll 2
    for (int pair = 0; pair < pairsPerThread; ++pair, low += kThreads) {
      const Words4 words = philox({low, high, kStream, 0}, seed, WideMultiply{});
      count += hit(words.x, words.y);
      count += hit(words.z, words.w);
      myDrawn += 2;
    }
    myHits = static_cast<unsigned>(count);
  } else {
    // Only the last block has to watch for the end.
    for (int64_t sample = 2 * firstPair + threadIdx.x; sample < samples; sample += kThreads) {
      myHits += sampleHits(seed, sample);
      myDrawn += 1;
    }
  }
  addBlockTotals(myHits, myDrawn, hits, drawn);
}

const Registered kVariant = fixedKernel<Pi>("tuned", [](auto& on, Pi& pi) {
  on.kernel(throwMany, pi.seed, pi.samples, pairsPerThread(pi.samples),
            on.counter(pi.counters, kHits), on.auditCounter(pi.counters, kDrawn));
});

}  // namespace
}  // namespace ws::pi
