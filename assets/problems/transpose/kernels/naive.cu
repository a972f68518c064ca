// Each thread moves one cell. The threads of a warp read neighbours in a row of `in`, which become
// a column of `out`: cells that are a whole row apart.
//
// Cost: memory comes in sectors of 32 bytes. A warp's read takes 4 of them, and its write 32.
__global__ void transpose(const float* in, float* out, int rows, int cols) {
  const size_t col = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  const size_t row = size_t(blockIdx.y) * blockDim.y + threadIdx.y;
  if (row >= rows || col >= cols) return;

  const float cell = in[row * cols + col];
  out[col * rows + row] = cell;
}
