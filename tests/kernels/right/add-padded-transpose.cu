// Sums go through a padded tile, of which the blocks at the edge fill only a part.
constexpr int TILE = 32, BLOCK_X = TILE, BLOCK_Y = 8, ITEMS_Y = TILE;

__global__ void add(const Cell* a, const Cell* b, Cell* c, int rows, int cols) {
  __shared__ Cell tile[TILE][TILE + 1];
  const int top = blockIdx.y * TILE, left = blockIdx.x * TILE, x = threadIdx.x;
  for (int y = threadIdx.y; y < TILE; y += BLOCK_Y) {
    if (top + y >= rows || left + x >= cols) continue;
    tile[y][x] = a[(top + y) * cols + left + x] + b[(top + y) * cols + left + x];
  }
  __syncthreads();
  for (int y = threadIdx.y; y < TILE; y += BLOCK_Y) {
    const Cell sum = tile[x][y];
    if (top + x >= rows || left + y >= cols) continue;
    c[(top + x) * cols + left + y] = sum;
  }
}
