#pragma once

#include <arm_neon.h>

#include <cstdint>

namespace ws::neon {

constexpr int kLanes = 4;
constexpr int kRegisters = 32;
using Floats = float32x4_t;
using Words = uint32x4_t;

inline Floats load(const float* from) { return vld1q_f32(from); }
inline Words load(const int32_t* from) { return vreinterpretq_u32_s32(vld1q_s32(from)); }
inline void store(float* to, Floats v) { vst1q_f32(to, v); }
inline void store(int32_t* to, Words v) { vst1q_s32(to, vreinterpretq_s32_u32(v)); }
// NEON has no intrinsic for a store past the caches.
inline void stream(float* to, Floats v) { store(to, v); }
inline void stream(int32_t* to, Words v) { store(to, v); }
inline void finishStreams() {}
inline void prefetch(const float* at) { __builtin_prefetch(at); }

inline Floats broadcast(float value) { return vdupq_n_f32(value); }
inline Words broadcast(int32_t value) { return vdupq_n_u32(static_cast<uint32_t>(value)); }
inline Floats add(Floats a, Floats b) { return vaddq_f32(a, b); }
inline Words add(Words a, Words b) { return vaddq_u32(a, b); }
inline Floats fused(Floats a, Floats b, Floats c) { return vfmaq_f32(c, a, b); }
inline Floats multiplyAdd(Floats a, Floats b, Floats c) { return fused(a, b, c); }
inline Floats toFloats(Words unsignedWords) { return vcvtq_f32_u32(unsignedWords); }
inline Words signBits(Floats v) { return vshrq_n_u32(vreinterpretq_u32_f32(v), 31); }

inline Words countUp(int64_t first) {
  const auto start = static_cast<uint64_t>(first);
  return vreinterpretq_u32_u64(vcombine_u64(vcreate_u64(start), vcreate_u64(start + 1)));
}
inline Words multiplyLows(Words a, Words b) {
  const auto lows = [](Words pairs) { return vmovn_u64(vreinterpretq_u64_u32(pairs)); };
  return vreinterpretq_u32_u64(vmull_u32(lows(a), lows(b)));
}
inline Words highs(Words pairs) {
  return vreinterpretq_u32_u64(vshrq_n_u64(vreinterpretq_u64_u32(pairs), 32));
}
inline Words xor3(Words a, Words b, Words c) { return veorq_u32(a, veorq_u32(b, c)); }
inline Words joinLows(Words a, Words b) { return vtrn1q_u32(a, b); }

}  // namespace ws::neon
