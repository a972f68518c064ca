// Each warp has a strip of shared memory to itself, so it never waits for another.
constexpr int BLOCK_X = 32, BLOCK_Y = 4;

__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float strips[BLOCK_Y][32];
  float* const strip = strips[threadIdx.y];
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= m) return;
  float sum = 0;
  for (int first = 0; first < k; first += 32) {
    if (first + threadIdx.x < k) strip[threadIdx.x] = a[row * k + first + threadIdx.x];
    __syncwarp();
    for (int p = first; p < min(first + 32, k) && col < n; ++p)
      sum += strip[p - first] * b[p * n + col];
    __syncwarp();
  }
  if (col < n) c[row * n + col] = sum;
}
