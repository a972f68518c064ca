// This is `tiled`, with one more column in the tile. With 33 words in a row, each row starts one
// bank further on than the last, so the 32 cells of a column lie in 32 different banks.
//
// Cost: 128 bytes of shared memory that nobody uses. No access waits or wastes any more.
constexpr int TILE = 32;
constexpr int BLOCK_X = TILE;
constexpr int BLOCK_Y = 8;     // So each thread moves four cells,
constexpr int ITEMS_Y = TILE;  // and a block covers a whole tile.

__global__ void transpose(const float* in, float* out, int rows, int cols) {
  __shared__ float tile[TILE][TILE + 1];  // The last column stays empty.
  const size_t left = size_t(blockIdx.x) * TILE;
  const size_t top = size_t(blockIdx.y) * TILE;
  const int x = threadIdx.x;

  for (int y = threadIdx.y; y < TILE; y += BLOCK_Y) {
    if (top + y < rows && left + x < cols) tile[y][x] = in[(top + y) * cols + left + x];
  }
  __syncthreads();  // Each thread goes on with cells that others have fetched.

  for (int y = threadIdx.y; y < TILE; y += BLOCK_Y) {
    if (left + y < cols && top + x < rows) out[(left + y) * rows + top + x] = tile[x][y];
  }
}
