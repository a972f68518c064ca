// Neighbouring threads need nearly the same cells, so a block fetches them once, into a tile in
// shared memory. The tile is larger than the block by a halo of `radius` cells on every side.
// Zeros stand in for cells outside the matrix, so the sum itself checks nothing.
//
// Cost: at radius 2, 720 loads from global memory for a block's 512 cells, in place of 12,800.
constexpr int BLOCK_X = 32;
constexpr int BLOCK_Y = 16;

// The host copies `weights` here, with cudaMemcpyToSymbol.
__constant__ float constant_weights[15 * 15];

__global__ void stencil(const float* in, const float* weights, float* out, int rows, int cols,
                        int radius) {
  __shared__ float tile[BLOCK_Y + 14][BLOCK_X + 14];  // With room for a halo of 7.
  const long long left = size_t(blockIdx.x) * BLOCK_X;
  const long long top = size_t(blockIdx.y) * BLOCK_Y;

  // The tile has more cells than the block has threads, so some fetch several.
  for (int i = threadIdx.y; i < BLOCK_Y + 2 * radius; i += BLOCK_Y) {
    for (int j = threadIdx.x; j < BLOCK_X + 2 * radius; j += BLOCK_X) {
      const long long y = top - radius + i, x = left - radius + j;
      tile[i][j] = y >= 0 && y < rows && x >= 0 && x < cols ? in[y * cols + x] : 0;
    }
  }
  __syncthreads();

  const long long row = top + threadIdx.y, col = left + threadIdx.x;
  if (row >= rows || col >= cols) return;  // Only now: they had to help with the tile.

  const int width = 2 * radius + 1;
  float sum = 0;
  for (int i = 0; i < width; ++i) {
    for (int j = 0; j < width; ++j) {
      sum += constant_weights[i * width + j] * tile[threadIdx.y + i][threadIdx.x + j];
    }
  }
  out[row * cols + col] = sum;
}
