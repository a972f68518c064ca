// The threads of a block need the same rows of A and columns of B. So they walk along k together:
// each fetches one cell of a tile of A and of B into shared memory, and then all use both tiles.
//
// Cost: 32 times fewer loads from global memory, but still two from shared memory for each
// multiply-add.
constexpr int TILE = 32;
constexpr int BLOCK_X = TILE, BLOCK_Y = TILE;

__global__ void matmul(const float* __restrict__ a, const float* __restrict__ b, float* c, int m,
                       int n, int k) {
  __shared__ float tileA[TILE][TILE];
  __shared__ float tileB[TILE][TILE];

  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const size_t col = size_t(blockIdx.x) * TILE + x;
  const size_t row = size_t(blockIdx.y) * TILE + y;

  float sum = 0;
  for (size_t first = 0; first < k; first += TILE) {
    // A thread past the edge may not leave: the others need its cells, and wait for it.
    tileA[y][x] = row < m && first + x < k ? a[row * k + first + x] : 0;
    tileB[y][x] = first + y < k && col < n ? b[(first + y) * n + col] : 0;
    __syncthreads();  // The tiles are complete.

    for (int p = 0; p < TILE; ++p) sum += tileA[y][p] * tileB[p][x];
    __syncthreads();  // Nobody is still reading them.
  }
  if (row < m && col < n) c[row * n + col] = sum;
}
