// The order of the additions is ours to choose. Each step adds the upper half of what is left to
// the lower half, so neighbouring threads are busy together and use neighbouring words.
//
// Cost: one warp takes the last 6 steps alone, and each still has two loads, a store and a barrier.
constexpr int BLOCK_X = 256;  // A power of two.

__global__ void reduce(const int* in, int* sum, int n) {
  __shared__ int partial[BLOCK_X];
  const unsigned t = threadIdx.x;
  const size_t i = size_t(blockIdx.x) * BLOCK_X + t;
  partial[t] = i < n ? in[i] : 0;  // A thread past the end brings a zero.
  __syncthreads();

  for (unsigned half = BLOCK_X / 2; half > 0; half /= 2) {
    if (t < half) partial[t] += partial[t + half];
    __syncthreads();  // The next step reads what this one wrote.
  }
  if (t == 0) atomicAdd(sum, partial[0]);
}
