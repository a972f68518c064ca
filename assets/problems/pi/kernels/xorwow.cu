// The textbook's way: every thread seeds cuRAND's default generator, XORWOW, and draws one point.
// To give thread i its own subsequence, curand_init skips 2⁶⁷ · i numbers ahead, which takes a
// 160×160-bit matrix product for each digit of i.
//
// Cost: seeding takes about a thousand times as long as the two numbers that follow it.
#include <curand_kernel.h>

__global__ void pi(uint64_t seed, int64_t samples, unsigned long long* hits) {
  const int64_t block = int64_t(blockIdx.y) * gridDim.x + blockIdx.x;
  const int64_t i = (block * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
#ifndef NO_BOUNDS_CHECK
  if (i >= samples) return;
#endif

  curandStateXORWOW_t state;
  curand_init(seed, i, 0, &state);
  const float x = curand_uniform(&state);
  const float y = curand_uniform(&state);
  if (fmaf(x, x, fmaf(y, y, -1.0f)) < 0) atomicAdd(hits, 1);  // x² + y² < 1
}
