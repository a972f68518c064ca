// The tensor-core instruction of compute capability 9.0. With wgmma, a group of four warps
// multiplies 64×16 of A by 16×128 of B, straight from shared memory and in the background.
//
// A block has two groups, which take turns: while one adds its sums to its totals, the other has
// the tensor cores. The copy engine fills the stages, on the orders of the first warp.
//
// Cost: 12 wgmma a step, each of 131,072 multiply-adds, so the tensor cores set the pace.
#pragma once

#include "tuned/matmul/tensor_tile.cuh"

namespace ws::matmul::wgmma {

constexpr int kStages = 3;
struct Stage {
  Step a;
  Step b;
};
constexpr int kSharedBytes = kStages * sizeof(Stage);

#ifdef __CUDA_ARCH_FEAT_SM90_ALL

constexpr int kThreads = kTensor.block.x;
constexpr int kPieces = kPanelLines / 8;
constexpr int kSums = 4 * kPieces;

// Counts a stage's bytes as they arrive. Each time that all have come, its phase flips.
struct Arrivals {
  uint64_t barrier;

  __device__ void reset() {
    asm volatile("mbarrier.init.shared.b64 [%0], 1; fence.proxy.async;" ::"r"(sharedAddress(this))
                 : "memory");
  }

  __device__ void fill(Stage& stage, const Step* a, const Step* b) {
    asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(sharedAddress(this)),
                 "n"(sizeof(Stage))
                 : "memory");
    copy(&stage.a, a);
    copy(&stage.b, b);
  }

  __device__ void copy(Step* to, const Step* from) {
    asm volatile(
        "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];" ::
            "r"(sharedAddress(to)),
        "l"(from), "n"(sizeof(Step)), "r"(sharedAddress(this))
        : "memory");
  }

  __device__ void await(int filling) {
    asm volatile(
        "{ .reg .pred done; again: mbarrier.try_wait.parity.shared.b64 done, [%0], %1; "
        "@!done bra again; }" ::"r"(sharedAddress(this)),
        "r"(filling % 2)
        : "memory");
  }
};

// Tells wgmma where an operand starts, how far it is to the next slice, and how far to the next
// eight lines, all in units of 16 bytes.
__device__ __forceinline__ uint64_t describe(unsigned start) {
  return (start + unsigned{sizeof(Slice) / 16 << 16}) | uint64_t{8} << 32;
}

#define WS_4(i) "+f"(sums[i]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3])
#define WS_16(i) WS_4(i), WS_4(i + 4), WS_4(i + 8), WS_4(i + 12)

// Two slices deep. Without `adding`, the product replaces the sums.
__device__ __forceinline__ void startProduct(float (&sums)[kSums], unsigned a, unsigned b,
                                             bool adding = true) {
  asm volatile(
      "{ .reg .pred adding; setp.ne.b32 adding, %66, 0; "
      "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 {"
      "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, "
      "%16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, "
      "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, "
      "%48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
      "}, %64, %65, adding, 1, 1, 0, 0; }"
      : WS_16(0), WS_16(16), WS_16(32), WS_16(48)
      : "l"(describe(a)), "l"(describe(b)), "r"(int{adding}));
}

__device__ __forceinline__ void startStage(float (&sums)[kSums], const Stage& stage, int row) {
  constexpr int kNextProduct = 2 * sizeof(Slice) / 16;
  const unsigned highA = sharedAddress(stage.a.slices[0].high + row) / 16;
  const unsigned highB = sharedAddress(stage.b.slices[0].high) / 16;
  const unsigned lowA = highA + kPanelLines, lowB = highB + kPanelLines;
  asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
  for (int p = 0; p < kStepSlices / 2 * kNextProduct; p += kNextProduct) {
    startProduct(sums, lowA + p, highB + p, p > 0);
    startProduct(sums, highA + p, lowB + p);
  }
#pragma unroll
  for (int p = 0; p < kStepSlices / 2 * kNextProduct; p += kNextProduct)
    startProduct(sums, highA + p, highB + p);
}

__device__ __forceinline__ void closeProducts() {
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

__device__ __forceinline__ void awaitSums(float (&sums)[kSums]) {
  asm volatile("wgmma.wait_group.sync.aligned 0;"
               : WS_16(0), WS_16(16), WS_16(32), WS_16(48)::"memory");
}

#undef WS_16
#undef WS_4

// Each stage has a barrier of its own, at which only the first warp waits. The others just say that
// they have finished with it. Barrier 0 is that of __syncthreads().
__device__ __forceinline__ void leaveStage(int stage) {
  asm volatile("bar.arrive %0, %1;" ::"r"(1 + stage), "n"(kThreads) : "memory");
}
__device__ __forceinline__ void awaitEmptyStage(int stage) {
  asm volatile("bar.sync %0, %1;" ::"r"(1 + stage), "n"(kThreads) : "memory");
}

template <class Output>
__device__ __forceinline__ void multiplyTile(const TensorTile& tile, Output c) {
  extern __shared__ __align__(128) Stage stages[];
  __shared__ Arrivals arrivals[kStages];
  const auto fetch = [&](int step) {
    if (step >= tile.steps) return;
    arrivals[step % kStages].fill(stages[step % kStages], tile.a + step, tile.b + step);
  };
  for (int stage = 0; threadIdx.x == 0 && stage < kStages; ++stage) {
    arrivals[stage].reset();
    fetch(stage);
  }
  __syncthreads();

  // The shuffle shows the compiler that all lanes agree, which spares it registers.
  const int warp = __shfl_sync(0xFFFFFFFF, threadIdx.x / 32, 0);
  float sums[kSums] = {};
  float totals[kSums] = {};
  for (int step = 0; step < tile.steps; ++step) {
    const Stage& stage = stages[step % kStages];
    arrivals[step % kStages].await(step / kStages);
    startStage(sums, stage, warp / 4 * 64);
    // Whatever else there is to do is done now, while the tensor cores are busy.
    const float2 rows = unitsOfRows(stage.a.units, 16 * warp);
    float2 cols[kPieces];
#pragma unroll
    for (int i = 0; i < kPieces; ++i) cols[i] = unitsOfCols(stage.b.units, 8 * i);
    closeProducts();
    if (warp == 0 && step > 0 && step - 1 + kStages < tile.steps) {
      awaitEmptyStage((step - 1) % kStages);
      if (threadIdx.x == 0) fetch(step - 1 + kStages);
      __syncwarp();
    }
    awaitSums(sums);
    if (warp != 0 && step + kStages < tile.steps) leaveStage(step % kStages);
#pragma unroll
    for (int i = 0; i < kPieces; ++i) addPiece(totals + 4 * i, sums + 4 * i, rows, cols[i]);
  }
  tile.store<kPieces>(c, 16 * warp, 0, totals);
}

#endif

}  // namespace ws::matmul::wgmma
