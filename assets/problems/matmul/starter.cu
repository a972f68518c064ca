// C = A B, where A is m×k, B is k×n and C is m×n. All are row-major.
// Keep the kernel's name and parameters. All the rest is yours.

// A constant with a name in capitals can be swept. If you define BLOCK_X
// and BLOCK_Y, they set the block, which can then follow such a constant.
constexpr int UNROLL = 4;

__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= m || col >= n) return;  // A spare thread has no cell.

  float sum = 0;
#pragma unroll UNROLL
  for (int p = 0; p < k; ++p) sum += a[size_t(row) * k + p] * b[size_t(p) * n + col];
  c[size_t(row) * n + col] = sum;
}
