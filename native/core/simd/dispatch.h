// Run-time choice among instruction sets.
//
// A file named *.simd.cpp is compiled once for each level, with WS_SIMD_LEVEL set to the level's
// namespace. Such a file must have no global constructors: they would run on every processor.
#pragma once

namespace ws {

// From the narrowest to the widest.
enum class SimdLevel { Portable, Neon, Avx2, Avx512 };

// The widest level that the processor, the operating system and the settings allow.
SimdLevel simdLevel();
const char* simdLevelName();

}  // namespace ws

// Declares a function of a *.simd.cpp file, and defines name(), which returns the version to call.
#ifdef WS_X86_SIMD
#define WS_SIMD_FUNCTION(Result, name, ...)                                \
  namespace portable {                                                     \
  Result name(__VA_ARGS__);                                                \
  }                                                                        \
  namespace avx2 {                                                         \
  Result name(__VA_ARGS__);                                                \
  }                                                                        \
  namespace avx512 {                                                       \
  Result name(__VA_ARGS__);                                                \
  }                                                                        \
  inline auto name() {                                                     \
    const ::ws::SimdLevel level = ::ws::simdLevel();                       \
    if (level == ::ws::SimdLevel::Avx512) return &avx512::name;            \
    return level == ::ws::SimdLevel::Avx2 ? &avx2::name : &portable::name; \
  }
#elif defined(WS_ARM_SIMD)
#define WS_SIMD_FUNCTION(Result, name, ...)                                            \
  namespace portable {                                                                 \
  Result name(__VA_ARGS__);                                                            \
  }                                                                                    \
  namespace neon {                                                                     \
  Result name(__VA_ARGS__);                                                            \
  }                                                                                    \
  inline auto name() {                                                                 \
    return ::ws::simdLevel() == ::ws::SimdLevel::Neon ? &neon::name : &portable::name; \
  }
#else
#define WS_SIMD_FUNCTION(Result, name, ...) \
  namespace portable {                      \
  Result name(__VA_ARGS__);                 \
  }                                         \
  inline auto name() { return &portable::name; }
#endif
