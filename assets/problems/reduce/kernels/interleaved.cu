// A block adds up its own cells first, as a tree in shared memory: neighbours, then neighbouring
// pairs, then fours. Only the block's total needs an atomic add.
//
// Cost: 8 steps for 256 cells. The threads at work are 0, 2, 4, ..., then 0, 4, 8, ..., so every
// warp goes through the first five steps with most of its lanes idle.
constexpr int BLOCK_X = 256;  // A power of two.

__global__ void reduce(const int* in, int* sum, int n) {
  __shared__ int partial[BLOCK_X];
  const unsigned t = threadIdx.x;
  const size_t i = size_t(blockIdx.x) * BLOCK_X + t;
  partial[t] = i < n ? in[i] : 0;  // A thread past the end brings a zero.
  __syncthreads();

  for (unsigned stride = 1; stride < BLOCK_X; stride *= 2) {
    if (t % (2 * stride) == 0) partial[t] += partial[t + stride];
    __syncthreads();  // The next step reads what this one wrote.
  }
  if (t == 0) atomicAdd(sum, partial[0]);
}
