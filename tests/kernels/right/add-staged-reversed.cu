// Operands pass through dynamic shared memory, where another thread picks them up.
constexpr int TILE = 16, BLOCK_X = TILE, BLOCK_Y = TILE;
constexpr int SHARED_BYTES = 2 * TILE * TILE * sizeof(Cell);

__global__ void add(const Cell* a, const Cell* b, Cell* c, int rows, int cols) {
  extern __shared__ Cell staged[];
  Cell* const second = staged + TILE * TILE;
  const int mine = threadIdx.y * TILE + threadIdx.x, other = TILE * TILE - 1 - mine;
  const auto cellOf = [=](int slot) {
    const int row = blockIdx.y * TILE + slot / TILE, col = blockIdx.x * TILE + slot % TILE;
    return row < rows && col < cols ? row * cols + col : -1;
  };
  if (const int i = cellOf(mine); i >= 0) staged[mine] = a[i], second[mine] = b[i];
  __syncthreads();
  if (const int i = cellOf(other); i >= 0) c[i] = staged[other] + second[other];
}
