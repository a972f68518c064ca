// cuRAND's Philox, four numbers at a time, with a state that a function works on.
#include <curand_kernel.h>

constexpr int BLOCK_X = 32, ITEMS_X = 256;

__device__ int throwTwo(curandStatePhilox4_32_10_t& state, int64_t left) {
  const float4 two = curand_uniform4(&state);
  return (left > 0 && two.x * two.x + two.y * two.y < 1) +
         (left > 1 && two.z * two.z + two.w * two.w < 1);
}

__global__ void pi(uint64_t seed, int64_t samples, unsigned long long* hits) {
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  curandStatePhilox4_32_10_t state;
  curand_init(seed, i, 0, &state);
  int count = 0;
  for (int j = 0; j < 8; j += 2) count += throwTwo(state, samples - 8 * i - j);
  atomicAdd(hits, count);
}
