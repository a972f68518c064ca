// Each lane loads one cell of A's row, and the warp passes them round.
constexpr int BLOCK_X = 32, BLOCK_Y = 4;

__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= m) return;
  float sum = 0;
  for (int first = 0; first < k; first += 32) {
    const float mine = first + threadIdx.x < k ? a[row * k + first + threadIdx.x] : 0;
    for (int p = 0; p < min(32, k - first); ++p) {
      const float left = __shfl_sync(0xffffffff, mine, p);
      if (col < n) sum += left * b[(first + p) * n + col];
    }
  }
  if (col >= n) return;
  c[row * n + col] = sum;
}
