// The sum is kept in a double, and the loop is written with goto.
__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= m || col >= n) return;
  double sum = 0;
  int p = 0;
again:
  sum += double(a[row * k + p]) * b[p * n + col];
  if (++p < k) goto again;
  c[row * n + col] = sum;
}
