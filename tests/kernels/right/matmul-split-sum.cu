// Two threads share each cell, and add their parts atomically to a zero that one of them wrote.
constexpr int BLOCK_X = 32, BLOCK_Y = 2, ITEMS_Y = 1;

__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y;
  if (col < n && threadIdx.y == 0) c[row * n + col] = 0;
  __syncthreads();
  if (col >= n) return;
  float sum = 0;
  for (int p = threadIdx.y; p < k; p += 2) sum += a[row * k + p] * b[p * n + col];
  atomicAdd(&c[row * n + col], sum);
}
