// The barriers stand in functions, and the tiles are structs in dynamic shared memory.
constexpr int TILE = 16, BLOCK_X = TILE, BLOCK_Y = TILE;

struct Tile {
  float cells[TILE][TILE];

  __device__ void load(const float* matrix, int top, int left, int rows, int cols) {
    const int row = top + threadIdx.y, col = left + threadIdx.x;
    cells[threadIdx.y][threadIdx.x] = row < rows && col < cols ? matrix[row * cols + col] : 0;
  }
};
constexpr int SHARED_BYTES = 2 * sizeof(Tile);

__device__ void addProduct(const Tile& left, const Tile& right, float& sum) {
  __syncthreads();
  for (int p = 0; p < TILE; ++p) sum += left.cells[threadIdx.y][p] * right.cells[p][threadIdx.x];
  __syncthreads();
}

__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  extern __shared__ Tile tiles[];
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int first = 0; first < k; first += TILE) {
    tiles[0].load(a, blockIdx.y * TILE, first, m, k);
    tiles[1].load(b, first, blockIdx.x * TILE, k, n);
    addProduct(tiles[0], tiles[1], sum);
  }
  if (row < m && col < n) c[row * n + col] = sum;
}
