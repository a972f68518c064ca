// A block reads a tile along the rows of `in`, and writes it along the rows of `out`. The turn is
// made in shared memory, by filling the tile by rows and emptying it by columns.
//
// Cost: 4 sectors for a warp's read, and 4 for its write. But shared memory has 32 banks and a row
// of the tile has 32 words, so a column lies in one bank, and its 32 readers take turns.
constexpr int TILE = 32;
constexpr int BLOCK_X = TILE;
constexpr int BLOCK_Y = 8;     // So each thread moves four cells,
constexpr int ITEMS_Y = TILE;  // and a block covers a whole tile.

__global__ void transpose(const float* in, float* out, int rows, int cols) {
  __shared__ float tile[TILE][TILE];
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
