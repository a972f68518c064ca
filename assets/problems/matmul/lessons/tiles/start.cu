// c = a b. A block has 16 x 16 threads. Sizes are multiples of 16.
__global__ void matmul(const float* a, const float* b, float* c,
                       int m, int n, int k) {
  __shared__ float tileA[16][16], tileB[16][16];
  int x = threadIdx.x, col = blockIdx.x * 16 + x;
  int y = threadIdx.y, row = blockIdx.y * 16 + y;

  float sum = 0;
  for (int first = 0; first < k; first += 16) {
    // Your turn: fill tileA[y][x] and tileB[y][x].

    for (int p = 0; p < 16; ++p) {
      sum += a[row * k + first + p] * b[(first + p) * n + col];
    }
  }
  c[row * n + col] = sum;
}
