// The same tree as `interleaved`, but its additions are dealt out to threads 0, 1, 2, ... So a warp
// is busy or idle as a whole, until fewer than 32 additions are left.
//
// Cost: neighbouring threads now use words that are 2, 4, 8, ... apart. Shared memory has 32 banks,
// word w lies in bank w % 32, and threads that want the same bank take turns.
constexpr int BLOCK_X = 256;  // A power of two.

__global__ void reduce(const int* in, int* sum, int n) {
  __shared__ int partial[BLOCK_X];
  const unsigned t = threadIdx.x;
  const size_t i = size_t(blockIdx.x) * BLOCK_X + t;
  partial[t] = i < n ? in[i] : 0;  // A thread past the end brings a zero.
  __syncthreads();

  for (unsigned stride = 1; stride < BLOCK_X; stride *= 2) {
    const unsigned left = 2 * stride * t;
    if (left < BLOCK_X) partial[left] += partial[left + stride];
    __syncthreads();  // The next step reads what this one wrote.
  }
  if (t == 0) atomicAdd(sum, partial[0]);
}
