// The threads that have a cell queue it, by a ballot, and the first lanes then do the queue.
constexpr int BLOCK_X = 32, BLOCK_Y = 2;

__global__ void add(const Cell* a, const Cell* b, Cell* c, int rows, int cols) {
  __shared__ int queue[BLOCK_Y][32];
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int lane = threadIdx.x;
  const bool isInside = row < rows && col < cols;
  const unsigned busy = __ballot_sync(0xffffffff, isInside);
  if (isInside) queue[threadIdx.y][__popc(busy >> lane) - 1] = row * cols + col;
  __syncwarp();
  if (lane >= __popc(busy)) return;
  const int i = queue[threadIdx.y][lane];
  c[i] = a[i] + b[i];
}
