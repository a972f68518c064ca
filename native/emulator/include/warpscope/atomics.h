#pragma once

#include "warpscope/keywords.h"

#define WARPSCOPE_ATOMIC(name, instruction, Value, kind)     \
  WARPSCOPE_INLINE Value name(Value* address, Value value) { \
    asm volatile(instruction " %0, [%1], %2;"                \
                 : "=" #kind(value)                          \
                 : "l"(address), #kind(value)                \
                 : "memory");                                \
    return value;                                            \
  }

#define WARPSCOPE_COMPARE_AND_SWAP(name, instruction, Value, kind)           \
  WARPSCOPE_INLINE Value name(Value* address, Value expected, Value value) { \
    asm volatile(instruction " %0, [%1], %2, %3;"                            \
                 : "=" #kind(value)                                          \
                 : "l"(address), #kind(expected), #kind(value)               \
                 : "memory");                                                \
    return value;                                                            \
  }

#define WARPSCOPE_WHOLE_ATOMICS(scope, atom, Value, kind, type, bits)     \
  WARPSCOPE_ATOMIC(atomicAdd##scope, atom ".add.u" bits, Value, kind)     \
  WARPSCOPE_ATOMIC(atomicMin##scope, atom ".min." type bits, Value, kind) \
  WARPSCOPE_ATOMIC(atomicMax##scope, atom ".max." type bits, Value, kind) \
  WARPSCOPE_ATOMIC(atomicAnd##scope, atom ".and.b" bits, Value, kind)     \
  WARPSCOPE_ATOMIC(atomicOr##scope, atom ".or.b" bits, Value, kind)       \
  WARPSCOPE_ATOMIC(atomicXor##scope, atom ".xor.b" bits, Value, kind)     \
  WARPSCOPE_ATOMIC(atomicExch##scope, atom ".exch.b" bits, Value, kind)   \
  WARPSCOPE_COMPARE_AND_SWAP(atomicCAS##scope, atom ".cas.b" bits, Value, kind)

#define WARPSCOPE_ATOMICS(scope, atom)                                             \
  WARPSCOPE_WHOLE_ATOMICS(scope, atom, int, r, "s", "32")                          \
  WARPSCOPE_WHOLE_ATOMICS(scope, atom, unsigned, r, "u", "32")                     \
  WARPSCOPE_WHOLE_ATOMICS(scope, atom, unsigned long long, l, "u", "64")           \
  WARPSCOPE_ATOMIC(atomicMin##scope, atom ".min.s64", long long, l)                \
  WARPSCOPE_ATOMIC(atomicMax##scope, atom ".max.s64", long long, l)                \
  WARPSCOPE_ATOMIC(atomicAdd##scope, atom ".add.f32", float, f)                    \
  WARPSCOPE_ATOMIC(atomicAdd##scope, atom ".add.f64", double, d)                   \
  WARPSCOPE_ATOMIC(atomicExch##scope, atom ".exch.b32", float, f)                  \
  WARPSCOPE_ATOMIC(atomicInc##scope, atom ".inc.u32", unsigned, r)                 \
  WARPSCOPE_ATOMIC(atomicDec##scope, atom ".dec.u32", unsigned, r)                 \
  WARPSCOPE_COMPARE_AND_SWAP(atomicCAS##scope, atom ".cas.b16", unsigned short, h) \
  WARPSCOPE_INLINE int atomicSub##scope(int* address, int value) {                 \
    return atomicAdd##scope(address, -value);                                      \
  }                                                                                \
  WARPSCOPE_INLINE unsigned atomicSub##scope(unsigned* address, unsigned value) {  \
    return atomicAdd##scope(address, -value);                                      \
  }

WARPSCOPE_ATOMICS(, "atom")
WARPSCOPE_ATOMICS(_block, "atom.cta")
WARPSCOPE_ATOMICS(_system, "atom.sys")
