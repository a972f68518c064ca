// Shared memory is too slow to feed one multiply-add for each two loads. So each thread keeps a
// whole patch of C in registers, such as 8×8 cells. For each p it loads 8 cells of A's column and 8
// of B's row, and multiplies each by each.
//
// Nothing waits: while the arithmetic runs, the next tiles travel from global memory into shared
// memory, and the next column and row travel from there into a second set of registers.
//
// A small product needs small tiles to occupy every SM, and those have few patches. So several
// teams of threads each take a share of every step along k, and add up their sums at the end.
//
// Cost: 4 loads of 16 bytes for 64 multiply-adds, so the FP32 units set the pace.
#include "tuned/matmul/tile_of_c.cuh"
#include "tuned/matmul/tuned_courier.cuh"
#include "tuned/matmul/tuned_patch.cuh"
#include "tuned/matmul/tuned_vector.cuh"

namespace ws::matmul {
namespace {

// One row of kPatchTilings, and what follows from it.
template <int kChoice>
struct Sizes {
  static constexpr PatchTiling kTiling = kPatchTilings[kChoice];
  static constexpr int kRows = kTiling.rows, kCols = kTiling.cols, kDepth = kTiling.depth;
  // An older card gains nothing from a third stage, and its copies need registers.
  static constexpr int kStages = kCopiesInBackground ? kTiling.stages : 2;
  static constexpr int kBlocksPerSm = kCopiesInBackground ? kTiling.blocksPerSm : 2;
  static constexpr int kBlockWidth = kTiling.block.x, kThreads = kBlockWidth * kTiling.block.y;
  static constexpr int kDown = kRows / kTiling.patchRows, kAcross = kCols / kTiling.patchCols;
  static constexpr int kPatches = kDown * kAcross, kTeams = kThreads / kPatches;
  static constexpr int kTeamDepth = kDepth / kTeams, kFours = kRows * kCols / 4;
  static_assert(kPatches % 32 == 0 && kTeams * kPatches == kThreads && kTeamDepth % 2 == 0);

  using MyPatch = Patch<kTiling.patchRows, kTiling.patchCols, kDown, kAcross>;
  using MyCourier = Courier<kRows, kCols, kDepth, kThreads>;
  using Stage = typename MyCourier::Stage;
};

// In each step, this thread's team starts at `firstP`.
template <class S>
__device__ __forceinline__ void walkAlongK(typename S::MyPatch& patch,
                                           typename S::MyCourier courier, typename S::Stage* stages,
                                           int depth, int firstP) {
#pragma unroll 1
  for (int stage = 0; stage < S::kStages; ++stage) courier.fetch(stages[stage]);
  awaitBatches<S::kStages - 1>();

  typename S::MyPatch::Operands operands[2];
  patch.load(operands[0], stages[0], firstP);
  for (int done = 0, now = 0; done < depth; done += S::kDepth) {
#pragma unroll
    for (int p = 0; p < S::kTeamDepth; ++p) {
      const int old = now;
      if (p == S::kTeamDepth - 1) {
        // One barrier is enough: the next stage has arrived, and this one has been read.
        awaitBatches<S::kStages - 2>();
        now = now + 1 == S::kStages ? 0 : now + 1;
      }
      patch.load(operands[(p + 1) % 2], stages[now], firstP + (p + 1) % S::kTeamDepth);
      patch.multiply(operands[p % 2]);
      if (p == S::kTeamDepth - 1) courier.fetch(stages[old]);
    }
  }
}

template <class S, class Output>
__global__ void __launch_bounds__(S::kThreads, S::kBlocksPerSm)
    multiplyPatches(Index2 firstBlock, const float* __restrict__ a, const float* __restrict__ b,
                    Output c, int64_t m, int64_t n, int k, Parts parts) {
  const BlockClock clock(c);
  __shared__ union {
    typename S::Stage stages[S::kStages];
    float4 teamSums[S::kTeams][S::kTeams > 1 ? S::kFours : 1];
  } shared;

  const auto [tile, part] = placeOf(firstBlock, ceilDiv(m, S::kRows));
  const Index2 corner = {tile.x * S::kCols, tile.y * S::kRows};
  const int rows = existing(corner.y, S::kRows, m), cols = existing(corner.x, S::kCols, n);
  const int steps = (k + S::kDepth - 1) / S::kDepth;
  const int first = parts.firstStep(part, steps) * S::kDepth;
  const int depth = min(k, parts.firstStep(part + 1, steps) * S::kDepth) - first;

  const unsigned thread = (threadIdx.y * S::kBlockWidth + threadIdx.x) % S::kThreads;
  const int team = thread / S::kPatches;
  typename S::MyPatch patch(thread % S::kPatches);
  walkAlongK<S>(
      patch, {a + corner.y * k + first, b + first * n + corner.x, k, n, rows, cols, depth, thread},
      shared.stages, depth, team * S::kTeamDepth);

  const TileOfC<Output> target{parts.target(part, c), n, corner, rows, cols};
  if constexpr (S::kTeams == 1) {
    patch.handOver([&](int row, int col, float4 four) { target.store(row, col, four); });
  } else {
    awaitBatches<0>();  // Nobody is still using the stages, whose place the sums now take.
    patch.handOver([&](int row, int col, float4 four) {
      shared.teamSums[team][(row * S::kCols + col) / 4] = four;
    });
    __syncthreads();
    for (int i = thread; i < S::kFours; i += S::kThreads) {
      float4 four = shared.teamSums[0][i];
      for (int other = 1; other < S::kTeams; ++other) four = plus(four, shared.teamSums[other][i]);
      target.store(4 * i / S::kCols, 4 * i % S::kCols, four);
    }
  }
}

// Calls use(kernel, tiling) for the kernel that a launch is for.
template <class Output, int kChoice = 0, class Use>
void withKernelFor(const Geometry& launch, Use use) {
  if constexpr (kChoice < kPatchTilingCount) {
    if (isLaunchOf(kPatchTilings[kChoice], launch))
      use(multiplyPatches<Sizes<kChoice>, Output>, kPatchTilings[kChoice]);
  }
  if constexpr (kChoice < kVectorTilingCount) {
    if (isLaunchOf(kVectorTilings[kChoice], launch))
      use(multiplyVector<kChoice, Output>, kVectorTilings[kChoice]);
  }
  if constexpr (kChoice < kPatchTilingCount || kChoice < kVectorTilingCount)
    withKernelFor<Output, kChoice + 1>(launch, use);
}

const Registered kVariant = fixedKernel<Matmul>("tuned", [](auto& on, Matmul& matmul) {
  auto c = output<float>(on, matmul.output);
  withKernelFor<decltype(c)>(on.geometry(), [&](auto kernel, const Tiling& tiling) {
    const Parts parts =
        cutIntoParts(on, matmul, on.geometry().grid.y / ceilDiv(matmul.m, tiling.rows));
    on.kernel(kernel, input<float>(on, matmul.a), input<float>(on, matmul.b), c, matmul.m, matmul.n,
              static_cast<int>(matmul.k), parts);
    addParts(on, matmul, parts);
  });
});

}  // namespace
}  // namespace ws::matmul
