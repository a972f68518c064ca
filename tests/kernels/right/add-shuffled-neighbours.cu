// Neighbouring lanes swap their work by shuffles, also with lanes that have none.
constexpr int BLOCK_X = 32, BLOCK_Y = 4;

__global__ void add(const Cell* a, const Cell* b, Cell* c, int rows, int cols) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= rows) return;
  Cell sum;
  if (col < cols) sum = a[row * cols + col] + b[row * cols + col];
  sum = __shfl_xor_sync(0xffffffff, sum, 1);
  if ((col ^ 1) >= cols) return;
  c[row * cols + (col ^ 1)] = sum;
}
