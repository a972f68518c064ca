// An atomic add that is made of compare-and-swap.
constexpr int BLOCK_X = 64;

__device__ bool inside(uint64_t seed, int64_t i) {
  const float2 at = dart(seed, i);
  return fmaf(at.x, at.x, fmaf(at.y, at.y, -1.0f)) < 0;
}

__global__ void pi(uint64_t seed, int64_t samples, unsigned long long* hits) {
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  const unsigned count = __popc(__ballot_sync(0xffffffff, i < samples && inside(seed, i)));
  if (threadIdx.x % 32 != 0) return;
  unsigned long long seen = 0, expected;
  do {
    expected = seen;
    seen = atomicCAS(hits, expected, expected + count);
  } while (seen != expected);
}
