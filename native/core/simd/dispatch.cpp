#include "core/simd/dispatch.h"

#if defined(WS_X86_SIMD) && defined(_MSC_VER)
#include <intrin.h>
#endif

#include <algorithm>
#include <iterator>

#include "core/settings.h"

namespace ws {
namespace {

constexpr const char* kNames[] = {"portable", "neon", "avx2", "avx512"};

SimdLevel detect() {
#if defined(WS_X86_SIMD) && defined(_MSC_VER)
  int basic[4], extended[4];
  __cpuid(basic, 1);
  __cpuidex(extended, 7, 0);
  const bool fma = basic[2] >> 12 & 1;
  const bool osSavesState = basic[2] >> 27 & 1;
  const auto saved = osSavesState ? _xgetbv(0) : 0;
  if ((extended[1] >> 16 & 1) && (saved & 0xE6) == 0xE6) return SimdLevel::Avx512;
  if ((extended[1] >> 5 & 1) && fma && (saved & 0x6) == 0x6) return SimdLevel::Avx2;
#elif defined(WS_X86_SIMD)
  if (__builtin_cpu_supports("avx512f")) return SimdLevel::Avx512;
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return SimdLevel::Avx2;
#elif defined(WS_ARM_SIMD)
  return SimdLevel::Neon;  // Every 64-bit Arm processor has it.
#endif
  return SimdLevel::Portable;
}

SimdLevel choose() {
  const auto named = std::find(std::begin(kNames), std::end(kNames), settings().simdLimit);
  const auto limit = static_cast<SimdLevel>(named - kNames);
  const SimdLevel widest = detect();
  if (widest <= limit) return widest;
  return limit == SimdLevel::Neon ? SimdLevel::Portable : limit;
}

}  // namespace

SimdLevel simdLevel() {
  static const SimdLevel level = choose();
  return level;
}

const char* simdLevelName() { return kNames[static_cast<int>(simdLevel())]; }

}  // namespace ws
