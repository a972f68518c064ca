// Shuffles, votes, groups, atomics and halves, each held to what the manual says it gives.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_fp16.h>
namespace cg = cooperative_groups;

constexpr int BLOCK_X = 32, BLOCK_Y = 2;
constexpr unsigned ALL = 0xffffffff;

__device__ void checkWarp(int lane) {
  assert(__shfl_sync(ALL, lane, 9, 8) == lane / 8 * 8 + 1);
  assert(__shfl_up_sync(ALL, lane + 0.5, 3, 16) == (lane % 16 < 3 ? lane : lane - 3) + 0.5);
  assert(__shfl_down_sync(ALL, 1ll << lane, 2, 4) == 1ll << (lane % 4 < 2 ? lane + 2 : lane));
  assert(__any_sync(ALL, lane == 7) && !__all_sync(ALL, lane) && __uni_sync(ALL, 0));
  int same;
  assert(__match_all_sync(ALL, 2.5f, &same) == ALL && same);
  assert(__match_any_sync(ALL, lane / 16) == 0xffffu << lane / 16 * 16);
  assert(__syncthreads_or(lane == 3) && !__syncthreads_and(lane));
}

__device__ void checkGroups(int lane) {
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  const auto eight = cg::tiled_partition<8>(warp);
  assert(warp.meta_group_rank() == threadIdx.y && eight.meta_group_size() == 4);
  assert(eight.ballot(lane % 8 == 2) == 4 && eight.shfl_xor(lane, 1) == (lane ^ 1));
  assert(cg::reduce(eight, lane, cg::greater<int>()) == (lane | 7));
  assert(cg::exclusive_scan(eight, 2) == lane % 8 * 2);
  const auto third = cg::labeled_partition(warp, lane % 3);
  assert(third.thread_rank() == lane / 3 && third.shfl(lane, 1) == lane % 3 + 3);
  assert(cg::reduce(third, 1, cg::plus<int>()) == (lane % 3 == 2 ? 10 : 11));
}

__device__ void checkAtomics(unsigned* word) {
  *word = 5;
  assert(atomicSub(word, 2) == 5 && atomicMax(word, 9) == 3 && atomicMin(word, 6) == 9);
  assert(atomicAnd(word, 3) == 6 && atomicOr(word, 4) == 2 && atomicXor(word, 6) == 6);
  assert(atomicDec(word, 7) == 0 && atomicInc(word, 7) == 7 && atomicCAS(word, 0, 1) == 0);
}

__device__ void checkHalves() {
  const half third = __float2half(1.0f) / __float2half(3.0f), two = __int2half_rn(2);
  assert(__half_as_ushort(third) == 0x3555 && __half_as_ushort(__float2half_ru(1 / 3.0f)) == 0x3556);
  assert(__half2float(__hfma(two, two, -two)) == 2 && third < two && hsqrt(two * two) == two);
  assert(__hisinf(__float2half(-1e5f)) == -1 && __half2int_rd(-third) == -1);
  assert(__high2float(__hmul2(__floats2half2_rn(1, 3), __half2half2(two))) == 6);
}

__global__ void fill(int* grid, int rows, int cols, int value) {
  __shared__ unsigned words[BLOCK_Y][BLOCK_X];
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  checkWarp(threadIdx.x);
  checkGroups(threadIdx.x);
  checkAtomics(&words[threadIdx.y][threadIdx.x]);
  checkHalves();
  if (row >= rows || col >= cols) return;
  grid[row * cols + col] = value;
}
