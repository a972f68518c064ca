// Two pairs of tiles take turns, so one barrier a step is enough.
constexpr int TILE = 16, BLOCK_X = TILE, BLOCK_Y = TILE;

__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float tileA[2][TILE][TILE], tileB[2][TILE][TILE];
  const int x = threadIdx.x, y = threadIdx.y;
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int first = 0, turn = 0; first < k; first += TILE, turn ^= 1) {
    tileA[turn][y][x] = row < m && first + x < k ? a[row * k + first + x] : 0;
    tileB[turn][y][x] = first + y < k && col < n ? b[(first + y) * n + col] : 0;
    __syncthreads();
#pragma unroll
    for (int p = 0; p < TILE; ++p) sum = fmaf(tileA[turn][y][p], tileB[turn][p][x], sum);
  }
  if (row < m && col < n) c[row * n + col] = sum;
}
