// Each thread adds one cell. The kernel is the same whatever memory the pointers lead to: with
// managed memory, its first touch of a page stops it until the driver has brought that page over.
// Cell is int or float, as the Type control says.
//
// Cost: 12 bytes moved for one addition, so memory sets the pace and arithmetic is free.
__global__ void add(const Cell* a, const Cell* b, Cell* c, int rows, int cols) {
  const size_t col = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  const size_t row = size_t(blockIdx.y) * blockDim.y + threadIdx.y;
#ifndef NO_BOUNDS_CHECK
  if (row >= rows || col >= cols) return;
#endif

  const size_t i = row * cols + col;
  c[i] = a[i] + b[i];
}
