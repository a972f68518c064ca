// Copies from global to shared memory. Since compute capability 8.0 they run in the background and
// take no registers, so a thread can have many on their way at once.
#pragma once

namespace ws {

#if __CUDA_ARCH__ >= 800
[[maybe_unused]] constexpr bool kCopiesInBackground = true;
#else
[[maybe_unused]] constexpr bool kCopiesInBackground = false;
#endif

// Copies one float or four. What does not exist is not read, and arrives as zeros.
template <class Cells>
__device__ __forceinline__ void startCopy(float* to, const float* from, bool exists) {
#if __CUDA_ARCH__ >= 800
  const auto address = static_cast<unsigned>(__cvta_generic_to_shared(to));
  if constexpr (sizeof(Cells) == 16) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(address), "l"(from),
                 "r"(exists ? 16 : 0)
                 : "memory");
  } else {
    asm volatile("cp.async.ca.shared.global.L2::128B [%0], [%1], 4, %2;" ::"r"(address), "l"(from),
                 "r"(exists ? 4 : 0)
                 : "memory");
  }
#else
  *reinterpret_cast<Cells*>(to) = exists ? __ldg(reinterpret_cast<const Cells*>(from)) : Cells{};
#endif
}

// The copies since the last call become one batch.
__device__ __forceinline__ void closeBatch() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}

// Waits for every thread's batches, except the newest few.
template <int kNewest>
__device__ __forceinline__ void awaitBatches() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_group %0;" ::"n"(kNewest) : "memory");
#endif
  __syncthreads();
}

}  // namespace ws
