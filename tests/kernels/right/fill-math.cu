// Math functions and conversions, in identities that hold exactly.
#include <cfloat>
#include <climits>

__global__ void fill(int* grid, int rows, int cols, int value) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= rows || col >= cols) return;
  const float x = col + 1;
  int exponent;
  const float fraction = frexpf(x, &exponent);
  assert(ldexpf(fraction, exponent) == x && sqrtf(x * x) == x && fminf(x, FLT_MAX) == x);
  assert(lroundf(expf(logf(x))) == col + 1 && floor(x + 0.5) == x && ceilf(x - 0.5f) == x);
  assert(fabsf(hypotf(sinf(x), cosf(x)) - 1) < 1e-5f && lrint(pow(x, 2)) == x * x);
  assert(__float2int_rd(-x - 0.5f) == -col - 2 && copysignf(x, -1) == -x && fmodf(x, 1) == 0);
  assert(__ffs(8 << row % 8) == 4 + row % 8 && __ffs(0) == 0 && __clz(INT_MAX) == 1);
  assert(__popc(__brev(row)) == __popcll(row) && __umulhi(1u << 31, 2 * col) == col);
  assert(__fadd_ru(x, 1e-20f) > x && __fadd_rz(x, 1e-20f) == x && isinf(x / (x - x)));
  grid[row * cols + col] = __byte_perm(__byte_perm(value, 0, 0x0123), 0, 0x0123);
}
