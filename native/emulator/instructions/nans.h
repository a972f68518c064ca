// Processors differ in which NaN their arithmetic gives. These put CUDA's in its place.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>

namespace ws::emulator {

template <std::integral T>
T settled(T result, T, T) {
  return result;
}

// Single precision has one NaN.
inline float settled(float result, float = 0, float = 0, float = 0) {
  return result == result ? result : std::bit_cast<float>(0x7fffffffu);
}

// Double precision passes a source's NaN on, made quiet.
inline double settled(double result, double a, double b = 0, double c = 0) {
  constexpr uint64_t kQuiet = uint64_t{1} << 51;
  uint64_t nan = 0xfff8000000000000;
  nan = c == c ? nan : std::bit_cast<uint64_t>(c);
  nan = b == b ? nan : std::bit_cast<uint64_t>(b);
  nan = a == a ? nan : std::bit_cast<uint64_t>(a);
  return result == result ? result : std::bit_cast<double>(nan | kQuiet);
}

}  // namespace ws::emulator
