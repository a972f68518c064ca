// Structs are copied whole, with their padding, and with a member that not all of them have.
constexpr int TILE = 16, BLOCK_X = TILE, BLOCK_Y = TILE;

struct Job {
  bool isInside;
  long long index;
  char tag;
  Cell sum;
};

__device__ Job jobAt(const Cell* a, const Cell* b, int row, int col, int rows, int cols) {
  Job job;
  job.isInside = row < rows && col < cols;
  job.index = row * cols + col;
  if (job.isInside) job.sum = a[job.index] + b[job.index];
  return job;
}

__global__ void add(const Cell* a, const Cell* b, Cell* c, int rows, int cols) {
  __shared__ Job jobs[TILE][TILE];
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  jobs[threadIdx.y][threadIdx.x] = jobAt(a, b, row, col, rows, cols);
  __syncthreads();
  const Job job = jobs[threadIdx.x][threadIdx.y];
  if (!job.isInside) return;
  c[job.index] = job.sum;
}
