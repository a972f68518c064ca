// What the lanes of a warp do together.
#pragma once

#include "warpscope/keywords.h"

WARPSCOPE_INLINE void __syncwarp(unsigned mask = ~0u) {
  asm volatile("bar.warp.sync %0;" ::"r"(mask) : "memory");
}

WARPSCOPE_INLINE unsigned __activemask() {
  unsigned mask;
  asm volatile("activemask.b32 %0;" : "=r"(mask));
  return mask;
}

WARPSCOPE_INLINE unsigned __ballot_sync(unsigned mask, int predicate) {
  asm volatile("{ .reg .pred mine; setp.ne.s32 mine, %1, 0; vote.sync.ballot.b32 %0, mine, %2; }"
               : "=r"(mask)
               : "r"(predicate), "r"(mask));
  return mask;
}

#define WARPSCOPE_VOTE(mode)                                                         \
  WARPSCOPE_INLINE int __##mode##_sync(unsigned mask, int predicate) {               \
    asm volatile("{ .reg .pred mine, all; setp.ne.s32 mine, %1, 0; vote.sync." #mode \
                 ".pred all, mine, %2; selp.s32 %0, 1, 0, all; }"                    \
                 : "=r"(predicate)                                                   \
                 : "r"(predicate), "r"(mask));                                       \
    return predicate;                                                                \
  }

WARPSCOPE_VOTE(all)
WARPSCOPE_VOTE(any)
WARPSCOPE_VOTE(uni)

namespace warpscope {

// The bits of any value, in as many registers as it takes.
template <class Value>
struct Registers {
  unsigned words[(sizeof(Value) + 3) / 4];
};

// The last operand of shfl.sync holds the bits that name a lane's segment, and the segment's limit.
#define WARPSCOPE_SHUFFLE_ANY(name, mode, limit)                                          \
  template <class Value>                                                                  \
  WARPSCOPE_INLINE Value name(unsigned mask, Value value, int lane, int width) {          \
    Registers<Value> bits{};                                                              \
    __builtin_memcpy(&bits, &value, sizeof value);                                        \
    _Pragma("unroll") for (unsigned& word : bits.words) asm volatile(                     \
        "shfl.sync." mode ".b32 %0, %1, %2, %3, %4;" : "=r"(word) : "r"(word), "r"(lane), \
        "r"((32 - width) << 8 | limit), "r"(mask));                                       \
    __builtin_memcpy(&value, &bits, sizeof value);                                        \
    return value;                                                                         \
  }

WARPSCOPE_SHUFFLE_ANY(shuffle, "idx", 31)
WARPSCOPE_SHUFFLE_ANY(shuffleUp, "up", 0)
WARPSCOPE_SHUFFLE_ANY(shuffleDown, "down", 31)
WARPSCOPE_SHUFFLE_ANY(shuffleXor, "bfly", 31)

}  // namespace warpscope

#define WARPSCOPE_SHUFFLE(name, any, Value, Lane)                                      \
  WARPSCOPE_INLINE Value name(unsigned mask, Value value, Lane lane, int width = 32) { \
    return warpscope::any(mask, value, lane, width);                                   \
  }

#define WARPSCOPE_SHUFFLES(Value)                                   \
  WARPSCOPE_SHUFFLE(__shfl_sync, shuffle, Value, int)               \
  WARPSCOPE_SHUFFLE(__shfl_up_sync, shuffleUp, Value, unsigned)     \
  WARPSCOPE_SHUFFLE(__shfl_down_sync, shuffleDown, Value, unsigned) \
  WARPSCOPE_SHUFFLE(__shfl_xor_sync, shuffleXor, Value, int)

#define WARPSCOPE_EXCHANGES(Value, kind, type)                                                 \
  WARPSCOPE_SHUFFLES(Value)                                                                    \
  WARPSCOPE_INLINE unsigned __match_any_sync(unsigned mask, Value value) {                     \
    asm volatile("match.any.sync" type " %0, %1, %2;" : "=r"(mask) : #kind(value), "r"(mask)); \
    return mask;                                                                               \
  }                                                                                            \
  WARPSCOPE_INLINE unsigned __match_all_sync(unsigned mask, Value value, int* same) {          \
    asm volatile("match.all.sync" type " %0, %1, %2;" : "=r"(mask) : #kind(value), "r"(mask)); \
    *same = mask != 0;                                                                         \
    return mask;                                                                               \
  }

WARPSCOPE_EXCHANGES(int, r, ".b32")
WARPSCOPE_EXCHANGES(unsigned, r, ".b32")
WARPSCOPE_EXCHANGES(long, l, ".b64")
WARPSCOPE_EXCHANGES(unsigned long, l, ".b64")
WARPSCOPE_EXCHANGES(long long, l, ".b64")
WARPSCOPE_EXCHANGES(unsigned long long, l, ".b64")
WARPSCOPE_EXCHANGES(float, f, ".b32")
WARPSCOPE_EXCHANGES(double, d, ".b64")

#define WARPSCOPE_REDUCE(name, operation, Value)                                                \
  WARPSCOPE_INLINE Value name(unsigned mask, Value value) {                                     \
    asm volatile("redux.sync." operation " %0, %1, %2;" : "=r"(value) : "r"(value), "r"(mask)); \
    return value;                                                                               \
  }

WARPSCOPE_REDUCE(__reduce_add_sync, "add.s32", int)
WARPSCOPE_REDUCE(__reduce_min_sync, "min.s32", int)
WARPSCOPE_REDUCE(__reduce_max_sync, "max.s32", int)
WARPSCOPE_REDUCE(__reduce_add_sync, "add.u32", unsigned)
WARPSCOPE_REDUCE(__reduce_min_sync, "min.u32", unsigned)
WARPSCOPE_REDUCE(__reduce_max_sync, "max.u32", unsigned)
WARPSCOPE_REDUCE(__reduce_and_sync, "and.b32", unsigned)
WARPSCOPE_REDUCE(__reduce_or_sync, "or.b32", unsigned)
WARPSCOPE_REDUCE(__reduce_xor_sync, "xor.b32", unsigned)
