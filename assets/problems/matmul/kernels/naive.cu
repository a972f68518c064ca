// Each thread computes one cell of C: a row of A times a column of B. x runs along a row, so a warp
// reads neighbouring cells of B, and all of it reads the same cell of A.
//
// Cost: two loads for each multiply-add. The caches serve most of them, but not fast enough.
__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  const size_t col = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  const size_t row = size_t(blockIdx.y) * blockDim.y + threadIdx.y;
#ifndef NO_BOUNDS_CHECK
  if (row >= m || col >= n) return;
#endif

  float sum = 0;
  for (size_t p = 0; p < k; ++p) sum += a[row * k + p] * b[p * n + col];
  c[row * n + col] = sum;
}
