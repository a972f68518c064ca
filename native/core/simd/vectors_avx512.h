#pragma once

// GCC 12 reports the intrinsics' deliberately undefined operands as uninitialised.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif
#include <immintrin.h>

#include <cstdint>

namespace ws::avx512 {

constexpr int kLanes = 16;
constexpr int kRegisters = 32;
using Floats = __m512;
using Words = __m512i;

inline Floats load(const float* from) { return _mm512_loadu_ps(from); }
inline Words load(const int32_t* from) { return _mm512_loadu_si512(from); }
inline void store(float* to, Floats v) { _mm512_storeu_ps(to, v); }
inline void store(int32_t* to, Words v) { _mm512_storeu_si512(to, v); }
inline void stream(float* to, Floats v) { _mm512_stream_ps(to, v); }
inline void stream(int32_t* to, Words v) { _mm512_stream_si512(reinterpret_cast<Words*>(to), v); }
inline void finishStreams() { _mm_sfence(); }
inline void prefetch(const float* at) {
  _mm_prefetch(reinterpret_cast<const char*>(at), _MM_HINT_T0);
}

inline Floats broadcast(float value) { return _mm512_set1_ps(value); }
inline Words broadcast(int32_t value) { return _mm512_set1_epi32(value); }
inline Floats add(Floats a, Floats b) { return _mm512_add_ps(a, b); }
inline Words add(Words a, Words b) { return _mm512_add_epi32(a, b); }
inline Floats fused(Floats a, Floats b, Floats c) { return _mm512_fmadd_ps(a, b, c); }
inline Floats multiplyAdd(Floats a, Floats b, Floats c) { return fused(a, b, c); }
inline Floats toFloats(Words unsignedWords) { return _mm512_cvtepu32_ps(unsignedWords); }
inline Words signBits(Floats v) { return _mm512_srli_epi32(_mm512_castps_si512(v), 31); }

inline Words countUp(int64_t first) {
  return _mm512_add_epi64(_mm512_set1_epi64(first), _mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7));
}
inline Words multiplyLows(Words a, Words b) { return _mm512_mul_epu32(a, b); }
inline Words highs(Words pairs) { return _mm512_srli_epi64(pairs, 32); }
inline Words xor3(Words a, Words b, Words c) { return _mm512_ternarylogic_epi32(a, b, c, 0x96); }
inline Words joinLows(Words a, Words b) {
  return _mm512_mask_blend_epi32(0xAAAA, a, _mm512_slli_epi64(b, 32));
}

}  // namespace ws::avx512
