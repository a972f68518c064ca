// A grid of 4 x 3 blocks runs this, each with 4 x 4 threads.
__global__ void fill(int* cells, int rows, int cols, int value) {
  int col = threadIdx.x;  // Your turn: skip the blocks to the left,
  int row = threadIdx.y;  // and the blocks above.

  cells[row * cols + col] = value;
}
