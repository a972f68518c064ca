#pragma once

#define __CUDACC__ 1

#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __grid_constant__
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __maxnreg__(count)
#define __align__(bytes) __attribute__((aligned(bytes)))
// The user's functions all stay calls, so that a fault in one also has its caller's line.
#define __forceinline__ inline
#define __noinline__

// Ours have no lines of their own. Their code takes the line of the user's call.
#define WARPSCOPE_INLINE __host__ __device__ inline __attribute__((always_inline, nodebug))

using size_t = decltype(sizeof 0);
using ptrdiff_t = long;
using intptr_t = long;
using uintptr_t = unsigned long;
using uint = unsigned;
using ushort = unsigned short;
using ulong = unsigned long;

// A function that is one instruction. Each type is followed by the letter of its kind of register.
#define WARPSCOPE_UNARY(name, instruction, Result, r, A, a) \
  WARPSCOPE_INLINE Result name(A x) {                       \
    Result result;                                          \
    asm(instruction " %0, %1;" : "=" #r(result) : #a(x));   \
    return result;                                          \
  }
#define WARPSCOPE_BINARY(name, instruction, Result, r, A, a, B, b)   \
  WARPSCOPE_INLINE Result name(A x, B y) {                           \
    Result result;                                                   \
    asm(instruction " %0, %1, %2;" : "=" #r(result) : #a(x), #b(y)); \
    return result;                                                   \
  }
#define WARPSCOPE_TERNARY(name, instruction, Result, A, a)                      \
  WARPSCOPE_INLINE Result name(A x, A y, Result z) {                            \
    Result result;                                                              \
    asm(instruction " %0, %1, %2, %3;" : "=" #a(result) : #a(x), #a(y), #a(z)); \
    return result;                                                              \
  }

namespace warpscope {

template <bool kHolds, class Type>
struct OnlyIf {};
template <class Type>
struct OnlyIf<true, Type> {
  using Result = Type;
};

// Keeps an argument from deciding a template's type.
template <class Type>
using Exactly = typename OnlyIf<true, Type>::Result;

}  // namespace warpscope
