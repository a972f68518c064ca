// Lanes of one warp call different functions through a table.
__device__ Cell forwards(Cell x, Cell y) { return x + y; }
__device__ Cell backwards(Cell x, Cell y) { return y + x; }
__device__ Cell (*const ways[])(Cell, Cell) = {forwards, backwards};

__global__ void add(const Cell* a, const Cell* b, Cell* c, int rows, int cols) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= rows || col >= cols) return;
  const int i = row * cols + col;
  c[i] = ways[col % 2](a[i], b[i]);
}
