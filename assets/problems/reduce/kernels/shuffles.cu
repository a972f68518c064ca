// The 32 threads of a warp can read each other's registers, by a shuffle. So each warp folds its
// values in halves without shared memory or a barrier, and one warp then folds the warps' totals.
//
// Cost: one barrier in place of nine, and one word of shared memory for each warp.
constexpr int BLOCK_X = 256;  // Whole warps.
constexpr int WARPS = BLOCK_X / 32;

// All 32 lanes must call it. Lane 0 gets the total.
__device__ int warpTotal(int value) {
  for (int half = 16; half > 0; half /= 2) value += __shfl_down_sync(0xFFFFFFFF, value, half);
  return value;
}

__global__ void reduce(const int* in, int* sum, int n) {
  __shared__ int totals[WARPS];
  const unsigned lane = threadIdx.x % 32;
  const unsigned warp = threadIdx.x / 32;
  const size_t i = size_t(blockIdx.x) * BLOCK_X + threadIdx.x;

  const int ofWarp = warpTotal(i < n ? in[i] : 0);  // A thread past the end brings a zero.
  if (lane == 0) totals[warp] = ofWarp;
  __syncthreads();

  if (warp > 0) return;
  const int ofBlock = warpTotal(lane < WARPS ? totals[lane] : 0);
  if (lane == 0) atomicAdd(sum, ofBlock);
}
