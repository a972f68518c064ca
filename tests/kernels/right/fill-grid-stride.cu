// Each thread strides over the flat grid, and the launch has far fewer threads than cells.
constexpr int BLOCK_X = 96, ITEMS_X = 32, ITEMS_Y = 32;

__global__ void fill(int* grid, int rows, int cols, int value) {
  const int first = (blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x;
  const int stride = gridDim.x * gridDim.y * blockDim.x;
  for (int i = first; i < rows * cols; i += stride) grid[i] = value;
}
