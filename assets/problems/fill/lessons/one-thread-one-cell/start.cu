// 8 x 6 threads run this, all at once.
__global__ void fill(int* cells, int rows, int cols, int value) {
  int col = threadIdx.x;
  int row = 0;  // Your turn: which row is this thread's?

  // The rows lie end to end in memory.
  cells[row * cols + col] = value;
}
