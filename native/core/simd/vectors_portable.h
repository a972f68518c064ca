// Plain loops over four lanes, which compilers vectorise as they can.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

namespace ws::portable {

constexpr int kLanes = 4;
constexpr int kRegisters = 16;

template <class T>
struct Vector {
  T lane[kLanes];
};
using Floats = Vector<float>;
using Words = Vector<uint32_t>;

template <class Each>
inline auto lanes(Each each) {
  return Vector<decltype(each(0))>{{each(0), each(1), each(2), each(3)}};
}

inline Floats load(const float* from) {
  return lanes([&](int i) { return from[i]; });
}
inline Words load(const int32_t* from) {
  return lanes([&](int i) { return static_cast<uint32_t>(from[i]); });
}
inline void store(float* to, Floats v) { std::memcpy(to, v.lane, sizeof v); }
inline void store(int32_t* to, Words v) { std::memcpy(to, v.lane, sizeof v); }
inline void stream(float* to, Floats v) { store(to, v); }
inline void stream(int32_t* to, Words v) { store(to, v); }
inline void finishStreams() {}
inline void prefetch(const float*) {}

inline Floats broadcast(float value) {
  return lanes([&](int) { return value; });
}
inline Words broadcast(int32_t value) {
  return lanes([&](int) { return static_cast<uint32_t>(value); });
}
template <class T>
inline Vector<T> add(Vector<T> a, Vector<T> b) {
  return lanes([&](int i) { return a.lane[i] + b.lane[i]; });
}
// Rounds once, even where that takes a library call.
inline Floats fused(Floats a, Floats b, Floats c) {
  return lanes([&](int i) { return std::fma(a.lane[i], b.lane[i], c.lane[i]); });
}
// Rounds once or twice, whichever is faster.
inline Floats multiplyAdd(Floats a, Floats b, Floats c) {
#ifdef FP_FAST_FMAF
  return fused(a, b, c);
#else
  return lanes([&](int i) { return a.lane[i] * b.lane[i] + c.lane[i]; });
#endif
}
inline Floats toFloats(Words v) {
  return lanes([&](int i) { return static_cast<float>(v.lane[i]); });
}
inline Words signBits(Floats v) {
  return lanes([&](int i) { return static_cast<uint32_t>(std::signbit(v.lane[i])); });
}

inline Words pairs(uint64_t first, uint64_t second) {
  return {{static_cast<uint32_t>(first), static_cast<uint32_t>(first >> 32),
           static_cast<uint32_t>(second), static_cast<uint32_t>(second >> 32)}};
}
inline Words countUp(int64_t first) {
  return pairs(static_cast<uint64_t>(first), static_cast<uint64_t>(first) + 1);
}
inline Words multiplyLows(Words a, Words b) {
  return pairs(uint64_t{a.lane[0]} * b.lane[0], uint64_t{a.lane[2]} * b.lane[2]);
}
inline Words highs(Words v) { return pairs(v.lane[1], v.lane[3]); }
inline Words xor3(Words a, Words b, Words c) {
  return lanes([&](int i) { return a.lane[i] ^ b.lane[i] ^ c.lane[i]; });
}
inline Words joinLows(Words a, Words b) { return {{a.lane[0], b.lane[0], a.lane[2], b.lane[2]}}; }

}  // namespace ws::portable
