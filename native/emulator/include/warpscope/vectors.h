#pragma once

#include "warpscope/keywords.h"

// Those of two and four are aligned to their size, up to 16 bytes, so one access can move them.
#define WARPSCOPE_VECTORS(name, Type)                                                             \
  struct name##1 {                                                                                \
    Type x;                                                                                       \
  };                                                                                              \
  struct alignas(2 * sizeof(Type)) name##2 {                                                      \
    Type x, y;                                                                                    \
  };                                                                                              \
  struct name##3 {                                                                                \
    Type x, y, z;                                                                                 \
  };                                                                                              \
  struct alignas(sizeof(Type) < 4 ? 4 * sizeof(Type) : 16) name##4 {                              \
    Type x, y, z, w;                                                                              \
  };                                                                                              \
  WARPSCOPE_INLINE constexpr name##1 make_##name##1(Type x) { return {x}; }                       \
  WARPSCOPE_INLINE constexpr name##2 make_##name##2(Type x, Type y) { return {x, y}; }            \
  WARPSCOPE_INLINE constexpr name##3 make_##name##3(Type x, Type y, Type z) { return {x, y, z}; } \
  WARPSCOPE_INLINE constexpr name##4 make_##name##4(Type x, Type y, Type z, Type w) {             \
    return {x, y, z, w};                                                                          \
  }

WARPSCOPE_VECTORS(char, signed char)
WARPSCOPE_VECTORS(uchar, unsigned char)
WARPSCOPE_VECTORS(short, short)
WARPSCOPE_VECTORS(ushort, unsigned short)
WARPSCOPE_VECTORS(int, int)
WARPSCOPE_VECTORS(uint, unsigned)
WARPSCOPE_VECTORS(long, long)
WARPSCOPE_VECTORS(ulong, unsigned long)
WARPSCOPE_VECTORS(longlong, long long)
WARPSCOPE_VECTORS(ulonglong, unsigned long long)
WARPSCOPE_VECTORS(float, float)
WARPSCOPE_VECTORS(double, double)

struct dim3 {
  unsigned x, y, z;

  WARPSCOPE_INLINE constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1)
      : x(x), y(y), z(z) {}
  WARPSCOPE_INLINE constexpr dim3(uint3 other) : x(other.x), y(other.y), z(other.z) {}
  WARPSCOPE_INLINE constexpr operator uint3() const { return {x, y, z}; }
};
