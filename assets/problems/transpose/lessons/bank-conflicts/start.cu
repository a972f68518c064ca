// A block of 32 x 32 threads turns one tile.
__global__ void transpose(const float* in, float* out,
                          int rows, int cols) {
  __shared__ float tile[32][32];
  int x = threadIdx.x, y = threadIdx.y;
  int left = blockIdx.x * 32, top = blockIdx.y * 32;

  tile[y][x] = in[(top + y) * cols + left + x];
  __syncthreads();
  out[(left + y) * rows + top + x] = tile[x][y];
}
