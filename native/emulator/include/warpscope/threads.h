// Where a thread is, and how the threads of a block wait for each other.
#pragma once

#include "warpscope/keywords.h"
#include "warpscope/vectors.h"

// As properties, x, y and z are read only where the source reads them.
#define WARPSCOPE_AXIS(special, axis)                    \
  __declspec(property(get = read_##axis)) unsigned axis; \
  static WARPSCOPE_INLINE unsigned read_##axis() {       \
    return __nvvm_read_ptx_sreg_##special##_##axis();    \
  }

#define WARPSCOPE_POSITION(name, special)                                              \
  struct name##_t {                                                                    \
    WARPSCOPE_AXIS(special, x)                                                         \
    WARPSCOPE_AXIS(special, y)                                                         \
    WARPSCOPE_AXIS(special, z)                                                         \
    WARPSCOPE_INLINE operator uint3() const { return {read_x(), read_y(), read_z()}; } \
    WARPSCOPE_INLINE operator dim3() const { return {read_x(), read_y(), read_z()}; }  \
  };                                                                                   \
  static constexpr __device__ name##_t name{};

WARPSCOPE_POSITION(threadIdx, tid)
WARPSCOPE_POSITION(blockIdx, ctaid)
WARPSCOPE_POSITION(blockDim, ntid)
WARPSCOPE_POSITION(gridDim, nctaid)

constexpr int warpSize = 32;

// clang has __syncthreads built in, and so refuses the name without a call. nvcc takes that for a
// statement that does nothing, and then the race that follows from it can be shown.
__device__ void __syncthreads_function();
#define __syncthreads __syncthreads_function
#define __syncthreads_function() __nvvm_bar_sync(0)
#define WARPSCOPE_BARRIER_VOTE(name, operation)                                        \
  WARPSCOPE_INLINE int name(int predicate) {                                           \
    asm volatile("{ .reg .pred mine, all; setp.ne.s32 mine, %1, 0; bar.red." operation \
                 ".pred all, 0, mine; selp.s32 %0, 1, 0, all; }"                       \
                 : "=r"(predicate)                                                     \
                 : "r"(predicate)                                                      \
                 : "memory");                                                          \
    return predicate;                                                                  \
  }

WARPSCOPE_BARRIER_VOTE(__syncthreads_and, "and")
WARPSCOPE_BARRIER_VOTE(__syncthreads_or, "or")

WARPSCOPE_INLINE int __syncthreads_count(int predicate) {
  asm volatile("{ .reg .pred mine; setp.ne.s32 mine, %1, 0; bar.red.popc.u32 %0, 0, mine; }"
               : "=r"(predicate)
               : "r"(predicate)
               : "memory");
  return predicate;
}

WARPSCOPE_INLINE void __threadfence_block() { asm volatile("membar.cta;" ::: "memory"); }
WARPSCOPE_INLINE void __threadfence() { asm volatile("membar.gl;" ::: "memory"); }
WARPSCOPE_INLINE void __threadfence_system() { asm volatile("membar.sys;" ::: "memory"); }

WARPSCOPE_INLINE void __nanosleep(unsigned nanoseconds) {
  asm volatile("nanosleep.u32 %0;" ::"r"(nanoseconds));
}
