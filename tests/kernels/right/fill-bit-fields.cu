// A struct is given its value field by field, beside bits that never get one.
struct Halves {
  unsigned low : 16;
  unsigned spare : 3;
  unsigned short high;
};

__device__ __noinline__ void split(int value, Halves& halves) {
  halves.low = value & 0xffff;
  halves.high = unsigned(value) >> 16;
}

__global__ void fill(int* grid, int rows, int cols, int value) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= rows || col >= cols) return;
  Halves halves;
  split(value, halves);
  grid[row * cols + col] = unsigned(halves.high) << 16 | halves.low;
}
