// Four cells to a store, and single cells for what is left over.
constexpr int BLOCK_X = 64, ITEMS_X = 16, ITEMS_Y = 16;

__global__ void fill(int* grid, int rows, int cols, int value) {
  const int i = ((blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x) * 4;
  if (i + 4 <= rows * cols) {
    reinterpret_cast<int4*>(grid)[i / 4] = make_int4(value, value, value, value);
  } else {
    for (int j = i; j < rows * cols; ++j) grid[j] = value;
  }
}
