// The part of C's library that device code has.
#pragma once

#include "warpscope/keywords.h"

#define NULL __null
#define offsetof(type, member) __builtin_offsetof(type, member)

using clock_t = long;

extern "C" {
// clang turns this into a call of vprintf.
__device__ int printf(const char* format, ...);
__device__ void __assertfail(const char* condition, const char* file, unsigned line,
                             const char* function, size_t characterBytes);
__device__ void* malloc(size_t bytes);
__device__ void free(void* memory);
}

#define assert(...) \
  ((__VA_ARGS__) ? void() : __assertfail(#__VA_ARGS__, __FILE__, __LINE__, __func__, 1))

// Loops of our own, since those that LLVM makes for a length that varies have no line.
WARPSCOPE_INLINE void* memcpy(void* to, const void* from, size_t bytes) {
  if (__builtin_constant_p(bytes) && bytes < 128) return __builtin_memcpy(to, from, bytes);
  for (size_t i = 0; i < bytes; ++i) static_cast<char*>(to)[i] = static_cast<const char*>(from)[i];
  return to;
}

WARPSCOPE_INLINE void* memset(void* to, int value, size_t bytes) {
  if (__builtin_constant_p(bytes) && bytes < 128) return __builtin_memset(to, value, bytes);
  for (size_t i = 0; i < bytes; ++i) static_cast<char*>(to)[i] = value;
  return to;
}

WARPSCOPE_INLINE long long clock64() {
  long long ticks;
  asm volatile("mov.u64 %0, %%clock64;" : "=l"(ticks));
  return ticks;
}
WARPSCOPE_INLINE clock_t clock() { return static_cast<unsigned>(clock64()); }

WARPSCOPE_INLINE void __trap() { asm volatile("trap;"); }
