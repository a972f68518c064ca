// A warp shares the terms of one cell, and adds them up by shuffles.
constexpr int BLOCK_X = 32, BLOCK_Y = 4, ITEMS_X = 1;

__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  const int col = blockIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= m) return;
  float sum = 0;
  for (int p = threadIdx.x; p < k; p += warpSize) sum += a[row * k + p] * b[p * n + col];
  for (int step = warpSize / 2; step > 0; step /= 2) sum += __shfl_down_sync(~0u, sum, step);
  if (threadIdx.x != 0) return;
  c[row * n + col] = sum;
}
