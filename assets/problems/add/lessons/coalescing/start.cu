// c = a + b, for square matrices. A block has 32 x 32 threads.
__global__ void add(const int* a, const int* b, int* c,
                    int rows, int cols) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  int col = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= rows || col >= cols) return;

  int i = row * cols + col;
  c[i] = a[i] + b[i];
}
