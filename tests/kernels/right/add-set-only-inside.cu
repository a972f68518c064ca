// Variables get a value only where they will be used, and are carried through a barrier.
__global__ void add(const Cell* a, const Cell* b, Cell* c, int rows, int cols) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const bool isInside = row < rows && col < cols;
  Cell x, y;
  Cell* target;
  if (isInside) x = a[row * cols + col], y = b[row * cols + col], target = c + row * cols + col;
  if (__syncthreads_count(isInside) == 0) __trap();
  if (!isInside) return;
  *target = x + y;
}
