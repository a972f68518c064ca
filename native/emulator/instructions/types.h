#pragma once

#include <cstdint>

namespace ws::emulator {

// clang-format off
enum class Type : uint8_t {
  None, Pred,
  B8, B16, B32, B64,
  U8, U16, U32, U64,
  S8, S16, S32, S64,
  F16, BF16, F32, F64,
  F16x2, BF16x2,
};
inline constexpr const char* kTypeNames[] = {
  "", "pred",
  "b8", "b16", "b32", "b64",
  "u8", "u16", "u32", "u64",
  "s8", "s16", "s32", "s64",
  "f16", "bf16", "f32", "f64",
  "f16x2", "bf16x2",
};
inline constexpr int kTypeBits[] = {
  0, 1,
  8, 16, 32, 64,
  8, 16, 32, 64,
  8, 16, 32, 64,
  16, 16, 32, 64,
  32, 32,
};
// clang-format on

constexpr int widthOf(Type type) { return kTypeBits[static_cast<int>(type)]; }
constexpr bool isBits(Type type) { return type >= Type::B8 && type <= Type::B64; }
constexpr bool isInteger(Type type) { return type >= Type::U8 && type <= Type::S64; }
constexpr bool isSigned(Type type) { return type >= Type::S8 && type <= Type::S64; }
constexpr bool isFloat(Type type) { return type >= Type::F16; }
constexpr bool isPair(Type type) { return type >= Type::F16x2; }

constexpr Type elementOf(Type type) {
  if (!isPair(type)) return type;
  return type == Type::F16x2 ? Type::F16 : Type::BF16;
}

constexpr uint64_t lowBits(uint64_t count) {
  return count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
}

// The low `width` bits of a value, from 1 to 64, extended to all 64.
constexpr uint64_t extended(uint64_t value, int width, bool withSign) {
  const uint64_t sign = withSign ? uint64_t{1} << (width - 1) : 0;
  return ((value & lowBits(width)) ^ sign) - sign;
}

enum class Rounding : uint8_t { Nearest, ToZero, Down, Up };

}  // namespace ws::emulator
