// Loads and stores with a hint for the caches. The emulator has no caches, so they are plain ones.
// common/compiling/ir/accesses.ts knows them by their names, and keeps them as they are written.
#pragma once

#include "warpscope/keywords.h"

#define WARPSCOPE_LOAD(name)                          \
  template <class Value>                              \
  WARPSCOPE_INLINE Value name(const Value* address) { \
    return *address;                                  \
  }
// These go past the SM's cache, and so need no fence after a wait.
#define WARPSCOPE_FRESH_LOAD(name)                    \
  template <class Value>                              \
  WARPSCOPE_INLINE Value name(const Value* address) { \
    asm volatile("fence.acquire.gpu;");               \
    return *address;                                  \
  }
#define WARPSCOPE_STORE(name)                                                   \
  template <class Value>                                                        \
  WARPSCOPE_INLINE void name(Value* address, warpscope::Exactly<Value> value) { \
    *address = value;                                                           \
  }

WARPSCOPE_LOAD(__ldg)
WARPSCOPE_LOAD(__ldca)
WARPSCOPE_LOAD(__ldcs)
WARPSCOPE_LOAD(__ldlu)
WARPSCOPE_FRESH_LOAD(__ldcg)
WARPSCOPE_FRESH_LOAD(__ldcv)
WARPSCOPE_STORE(__stwb)
WARPSCOPE_STORE(__stcg)
WARPSCOPE_STORE(__stcs)
WARPSCOPE_STORE(__stwt)

#define WARPSCOPE_SPACE_TEST(name, space)                                      \
  WARPSCOPE_INLINE unsigned name(const void* address) {                        \
    unsigned isIn;                                                             \
    asm("{ .reg .pred in; isspacep." space " in, %1; selp.u32 %0, 1, 0, in; }" \
        : "=r"(isIn)                                                           \
        : "l"(address));                                                       \
    return isIn;                                                               \
  }

WARPSCOPE_SPACE_TEST(__isGlobal, "global")
WARPSCOPE_SPACE_TEST(__isShared, "shared")
WARPSCOPE_SPACE_TEST(__isConstant, "const")
WARPSCOPE_SPACE_TEST(__isLocal, "local")
