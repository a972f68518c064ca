// The few vector operations that the tuned CPU variants need, for the level being compiled.
//
//   Floats  kLanes floats          Words  kLanes 32-bit words, or half as many 64-bit pairs
//
// stream() stores past the caches, to an address aligned to the vector; end with finishStreams().
#pragma once

#if defined(WS_SIMD_AVX512)
#include "core/simd/vectors_avx512.h"
#elif defined(WS_SIMD_AVX2)
#include "core/simd/vectors_avx2.h"
#elif defined(WS_SIMD_NEON)
#include "core/simd/vectors_neon.h"
#else
#include "core/simd/vectors_portable.h"
#endif
