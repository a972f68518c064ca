// Each thread keeps 4×4 cells of C in an array.
constexpr int BLOCK_X = 8, BLOCK_Y = 8, ITEMS_X = 32, ITEMS_Y = 32, DEPTH = 8;

__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float tileA[DEPTH][ITEMS_Y];
  __shared__ __align__(16) float tileB[DEPTH][ITEMS_X];
  const int top = blockIdx.y * ITEMS_Y, left = blockIdx.x * ITEMS_X;
  const int x = threadIdx.x, y = threadIdx.y;
  float sums[4][4] = {};
  for (int first = 0; first < k; first += DEPTH) {
    for (int j = x; j < 32; j += BLOCK_X) {
      tileA[y][j] = top + j < m && first + y < k ? a[(top + j) * k + first + y] : 0;
      tileB[y][j] = left + j < n && first + y < k ? b[(first + y) * n + left + j] : 0;
    }
    __syncthreads();
    for (int p = 0; p < DEPTH; ++p) {
      const float4 four = *reinterpret_cast<const float4*>(&tileB[p][4 * x]);
      const float right[] = {four.x, four.y, four.z, four.w};
      for (int i = 0; i < 4; ++i)
        for (int j = 0; j < 4; ++j) sums[i][j] += tileA[p][4 * y + i] * right[j];
    }
    __syncthreads();
  }
  for (int i = 0; i < 4; ++i) {
    for (int j = 0; j < 4; ++j) {
      if (top + 4 * y + i >= m || left + 4 * x + j >= n) continue;
      c[(top + 4 * y + i) * n + left + 4 * x + j] = sums[i][j];
    }
  }
}
