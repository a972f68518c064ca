// A thread gathers its cells in an array that it fills only in part, in a constant order.
constexpr int BLOCK_X = 4, BLOCK_Y = 16, ITEMS_X = 16;
__constant__ int order[4] = {2, 0, 3, 1};

__global__ void add(const Cell* a, const Cell* b, Cell* c, int rows, int cols) {
  const int first = (blockIdx.x * blockDim.x + threadIdx.x) * 4;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= rows) return;
  Cell sums[4];
  for (int j = 0; j < 4 && first + j < cols; ++j)
    sums[j] = __ldg(a + row * cols + first + j) + __ldg(b + row * cols + first + j);
  for (const int j : order) {
    if (first + j >= cols) continue;
    c[row * cols + first + j] = sums[j];
  }
}
