// The Brent-Kung scan. On the way up a tree it sums pairs, fours, eights, as a reduction does. On
// the way down, each finished total is added to the middle of the stretch that follows it.
//
// Cost: 2 additions for each cell in place of 9. But neighbouring threads use words that are 2, 4,
// 8, ... apart and so share banks, and it is still one block, on one of the GPU's many SMs.
constexpr int BLOCK_X = 512;
constexpr int TILE = 2 * BLOCK_X;    // A power of two.
constexpr int ITEMS_X = 0x7FFFFFFF;  // One block covers any list.

__global__ void scan(const int* in, int* out, int n) {
  __shared__ int tile[TILE];
  const unsigned t = threadIdx.x;
  int carry = 0;

  for (size_t first = 0; first < n; first += TILE) {
    for (unsigned i = t; i < TILE; i += BLOCK_X) tile[i] = first + i < n ? in[first + i] : 0;
    __syncthreads();

    for (unsigned stride = 1; stride < TILE; stride *= 2) {
      const unsigned last = 2 * stride * (t + 1) - 1;
      if (last < TILE) tile[last] += tile[last - stride];
      __syncthreads();
    }
    for (unsigned stride = TILE / 4; stride > 0; stride /= 2) {
      const unsigned last = 2 * stride * (t + 1) - 1;
      if (last + stride < TILE) tile[last + stride] += tile[last];
      __syncthreads();
    }

    for (unsigned i = t; i < TILE && first + i < n; i += BLOCK_X) out[first + i] = carry + tile[i];
    carry += tile[TILE - 1];
    __syncthreads();  // Nobody is still reading this tile.
  }
}
