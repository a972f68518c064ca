#pragma once

#include <immintrin.h>

#include <cstdint>

namespace ws::avx2 {

constexpr int kLanes = 8;
constexpr int kRegisters = 16;
using Floats = __m256;
using Words = __m256i;

inline Floats load(const float* from) { return _mm256_loadu_ps(from); }
inline Words load(const int32_t* from) {
  return _mm256_loadu_si256(reinterpret_cast<const Words*>(from));
}
inline void store(float* to, Floats v) { _mm256_storeu_ps(to, v); }
inline void store(int32_t* to, Words v) { _mm256_storeu_si256(reinterpret_cast<Words*>(to), v); }
inline void stream(float* to, Floats v) { _mm256_stream_ps(to, v); }
inline void stream(int32_t* to, Words v) { _mm256_stream_si256(reinterpret_cast<Words*>(to), v); }
inline void finishStreams() { _mm_sfence(); }
inline void prefetch(const float* at) {
  _mm_prefetch(reinterpret_cast<const char*>(at), _MM_HINT_T0);
}

inline Floats broadcast(float value) { return _mm256_set1_ps(value); }
inline Words broadcast(int32_t value) { return _mm256_set1_epi32(value); }
inline Floats add(Floats a, Floats b) { return _mm256_add_ps(a, b); }
inline Words add(Words a, Words b) { return _mm256_add_epi32(a, b); }
inline Floats fused(Floats a, Floats b, Floats c) { return _mm256_fmadd_ps(a, b, c); }
inline Floats multiplyAdd(Floats a, Floats b, Floats c) { return fused(a, b, c); }
// AVX2 converts only signed words. Each half converts exactly, and the FMA rounds once.
inline Floats toFloats(Words unsignedWords) {
  const Floats high = _mm256_cvtepi32_ps(_mm256_srli_epi32(unsignedWords, 16));
  const Floats low = _mm256_cvtepi32_ps(_mm256_and_si256(unsignedWords, broadcast(0xFFFF)));
  return fused(high, broadcast(65536.0f), low);
}
inline Words signBits(Floats v) { return _mm256_srli_epi32(_mm256_castps_si256(v), 31); }

inline Words countUp(int64_t first) {
  return _mm256_add_epi64(_mm256_set1_epi64x(first), _mm256_setr_epi64x(0, 1, 2, 3));
}
inline Words multiplyLows(Words a, Words b) { return _mm256_mul_epu32(a, b); }
inline Words highs(Words pairs) { return _mm256_srli_epi64(pairs, 32); }
inline Words xor3(Words a, Words b, Words c) { return _mm256_xor_si256(a, _mm256_xor_si256(b, c)); }
inline Words joinLows(Words a, Words b) {
  return _mm256_blend_epi32(a, _mm256_slli_epi64(b, 32), 0xAA);
}

}  // namespace ws::avx2
