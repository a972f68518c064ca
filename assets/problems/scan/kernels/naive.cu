// The Kogge-Stone scan. Every cell adds the one 1 place to its left, then 2 places, then 4, so each
// step doubles the number of cells that it has summed. A barrier holds only within a block, so one
// block takes the list a tile at a time, and carries the total along.
//
// Cost: 10 steps for 1,024 cells, but 9 additions for each cell where a plain loop makes one.
constexpr int BLOCK_X = 1024;
constexpr int ITEMS_X = 0x7FFFFFFF;  // One block covers any list.

__global__ void scan(const int* in, int* out, int n) {
  __shared__ int tile[BLOCK_X];
  const unsigned t = threadIdx.x;
  int carry = 0;

  for (size_t first = 0; first < n; first += BLOCK_X) {
    tile[t] = first + t < n ? in[first + t] : 0;
    __syncthreads();

    for (unsigned stride = 1; stride < BLOCK_X; stride *= 2) {
      const int toTheLeft = t >= stride ? tile[t - stride] : 0;
      __syncthreads();  // All have read the old values.
      tile[t] += toTheLeft;
      __syncthreads();  // All have written the new ones.
    }

    if (first + t < n) out[first + t] = carry + tile[t];
    carry += tile[BLOCK_X - 1];
    __syncthreads();  // Nobody is still reading this tile.
  }
}
