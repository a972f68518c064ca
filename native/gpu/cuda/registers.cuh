// Special registers that CUDA C++ has no name for.
#pragma once

namespace ws {

// One timer for the whole device. clock64() is no substitute: each SM counts from its own zero.
__device__ __forceinline__ unsigned long long globalTimerNs() {
  unsigned long long ns;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(ns));
  return ns;
}

__device__ __forceinline__ unsigned smId() {
  unsigned id;
  asm volatile("mov.u32 %0, %%smid;" : "=r"(id));
  return id;
}

}  // namespace ws
