// Four threads share each word, and each writes a byte of its own.
constexpr int BLOCK_X = 64, BLOCK_Y = 4, ITEMS_X = 16, ITEMS_Y = 4;

__global__ void fill(int* grid, int rows, int cols, int value) {
  const int byte = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= rows || byte >= 4 * cols) return;
  reinterpret_cast<unsigned char*>(grid + row * cols)[byte] = unsigned(value) >> 8 * (byte % 4);
}
