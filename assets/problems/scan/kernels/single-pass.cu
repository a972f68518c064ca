// All blocks scan their own tiles at once. Then a baton goes from each tile to the next, with the
// total so far. Within a tile, each warp scans a stretch by shuffles, which have no banks to share.
//
// Cost: each cell is read once and written once, but the baton takes its steps one after another.
constexpr int BLOCK_X = 512;  // Whole warps.
constexpr int ROUNDS = 16;    // The cells of one thread.
constexpr int ITEMS_X = ROUNDS * BLOCK_X;

// Both are 0 again when the launch ends.
__device__ unsigned tilesTaken;
// Whose turn it is in the upper half, and the total in the lower, so that they arrive together.
__device__ volatile unsigned long long baton;

// All 32 lanes must call it. Each gets the sum of its own value and those of the lanes below.
__device__ int warpScan(int value) {
  for (int stride = 1; stride < 32; stride *= 2) {
    const int toTheLeft = __shfl_up_sync(0xFFFFFFFF, value, stride);
    if (threadIdx.x % 32 >= stride) value += toTheLeft;
  }
  return value;
}

// Waits for the total of the earlier tiles, and hands it on with this one's added.
__device__ int passBaton(unsigned tile, unsigned lastTile, unsigned ofTile) {
  unsigned long long seen;
  do {
    seen = baton;
  } while (seen >> 32 != tile);
  const unsigned before = seen;
  baton = tile == lastTile ? 0 : (tile + 1ull) << 32 | (before + ofTile);
  return before;
}

__global__ void scan(const int* in, int* out, int n) {
  __shared__ unsigned tile;
  __shared__ int totals[BLOCK_X / 32];
  const unsigned lane = threadIdx.x % 32;
  const unsigned warp = threadIdx.x / 32;

  // Blocks may start in any order. Taking tiles as they come, none waits for one yet to start.
  const unsigned lastTile = gridDim.x * gridDim.y - 1;
  if (threadIdx.x == 0) tile = atomicInc(&tilesTaken, lastTile);
  __syncthreads();

  const size_t first = size_t(tile) * ITEMS_X + warp * 32 * ROUNDS + lane;
  int cells[ROUNDS];
  int ofWarp = 0;
#pragma unroll
  for (int round = 0; round < ROUNDS; ++round) {
    const size_t i = first + 32 * round;
    cells[round] = ofWarp + warpScan(i < n ? in[i] : 0);
    ofWarp = __shfl_sync(0xFFFFFFFF, cells[round], 31);
  }
  if (lane == 0) totals[warp] = ofWarp;
  __syncthreads();

  // One warp turns each warp's total into the total of all that comes before that warp.
  if (warp == 0) {
    const int own = lane < BLOCK_X / 32 ? totals[lane] : 0;
    const int upToOwn = warpScan(own);
    const int received = lane == 31 ? passBaton(tile, lastTile, upToOwn) : 0;
    const int beforeTile = __shfl_sync(0xFFFFFFFF, received, 31);
    if (lane < BLOCK_X / 32) totals[lane] = beforeTile + upToOwn - own;
  }
  __syncthreads();

#pragma unroll
  for (int round = 0; round < ROUNDS; ++round) {
    const size_t i = first + 32 * round;
    if (i < n) out[i] = totals[warp] + cells[round];
  }
}
