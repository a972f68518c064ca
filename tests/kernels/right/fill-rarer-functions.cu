// Functions that a course meets now and then.
#include <cooperative_groups.h>
#include <cuda_fp16.h>
#include <curand_kernel.h>
#include <math_constants.h>

namespace cg = cooperative_groups;

__global__ void fill(int* grid, int rows, int cols, int value) {
  __shared__ int handed;
  const cg::thread_block block = cg::this_thread_block();
  cg::invoke_one(block, [&] { handed = value; });
  cg::sync(block);
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= rows || col >= cols) return;
  grid[row * cols + col] = handed;

  assert(__isShared(&handed) && __isGlobal(grid) && !__isLocal(grid));
  const float sides[] = {3, 4, 12};
  assert(fabsf(normf(3, sides) - 13) < 1e-5f && fabs(rnorm4d(1.0, 1.0, 1.0, 1.0) - 0.5) < 1e-14);
  assert(scalblnf(3, 2) == 12 && fabsf(sinf(CUDART_PIO4_F) - CUDART_SQRT_HALF_F) < 1e-6f);
  __half count = 2;
  assert(float(count++) == 2 && float(--count) == 2);

  curandStatePhilox4_32_10_t one, other;
  curand_init(7, col, 0, &one);
  curand_init(7, col, 0, &other);
  assert(fabsf(logf(curand_log_normal4(&one, 1, 0.5f).w) - (1 + curand_normal4(&other).w / 2)) < 1e-4f);
}
