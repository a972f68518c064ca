#include "emulator/instructions/float_formats.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace ws::emulator {
namespace {

int fractionBitsOf(Type type) {
  if (type == Type::F16) return 10;
  if (type == Type::BF16) return 7;
  return type == Type::F32 ? 23 : 52;
}

uint64_t infinityOf(Type type) { return (signBitOf(type) - 1) & ~lowBits(fractionBitsOf(type)); }

// The smallest subnormal number is 2 to this power.
int leastExponentOf(Type type) {
  const int fractionBits = fractionBitsOf(type);
  const int bias = (1 << (widthOf(type) - fractionBits - 2)) - 1;
  return 1 - bias - fractionBits;
}

// A finite float's size, as magnitude × 2^exponent.
struct Scaled {
  uint64_t magnitude;
  int exponent;
};

Scaled scaledOf(Type type, uint64_t bits) {
  const int fractionBits = fractionBitsOf(type);
  const auto field = static_cast<int>((bits & infinityOf(type)) >> fractionBits);
  const uint64_t leadingOne = field == 0 ? 0 : uint64_t{1} << fractionBits;
  return {(bits & lowBits(fractionBits)) | leadingOne,
          leastExponentOf(type) + std::max(field - 1, 0)};
}

}  // namespace

uint64_t flushed(Type type, uint64_t bits) {
  return (bits & infinityOf(type)) == 0 ? bits & signBitOf(type) : bits;
}

double valueOf(Type type, uint64_t bits) {
  if (type == Type::F64) return std::bit_cast<double>(bits);
  if (type == Type::F32) return std::bit_cast<float>(static_cast<uint32_t>(bits));
  if (type == Type::BF16) return valueOf(Type::F32, bits << 16);
  const auto [magnitude, exponent] = scaledOf(type, bits);
  double size = std::ldexp(static_cast<int>(magnitude), exponent);
  if ((bits & 0x7fff) >= infinityOf(type)) size = (bits & 0x3ff) == 0 ? INFINITY : NAN;
  return (bits & signBitOf(type)) != 0 ? -size : size;
}

uint64_t roundedBits(Type type, bool negative, uint64_t magnitude, int exponent,
                     Rounding rounding) {
  const uint64_t sign = negative ? signBitOf(type) : 0;
  if (magnitude == 0) return sign;
  const int fractionBits = fractionBitsOf(type);
  const int topPlace = exponent + 63 - std::countl_zero(magnitude);
  const int lastPlace = std::max(topPlace - fractionBits, leastExponentOf(type));
  const int dropped = lastPlace - exponent;
  const bool outwards = rounding == (negative ? Rounding::Down : Rounding::Up);

  uint64_t kept = 0;
  if (dropped <= 0) {
    kept = magnitude << -dropped;
  } else if (dropped >= 64) {
    // Only a double's 53 bits get here, so they are below half of the last place.
    kept = outwards;
  } else {
    kept = magnitude >> dropped;
    const uint64_t rest = magnitude & lowBits(dropped);
    const uint64_t half = uint64_t{1} << (dropped - 1);
    kept += rounding == Rounding::Nearest ? rest + (kept & 1) > half : outwards && rest != 0;
  }
  // The leading one, and any carry, add themselves to the exponent's field.
  const auto field = static_cast<uint64_t>(lastPlace - leastExponentOf(type));
  const bool mayOverflow = rounding == Rounding::Nearest || outwards;
  return sign | std::min((field << fractionBits) + kept, infinityOf(type) - !mayOverflow);
}

uint64_t roundedBits(Type type, double value, Rounding rounding) {
  const auto bits = std::bit_cast<uint64_t>(value);
  if (type == Type::F64) return bits;
  if (std::isnan(value)) return signBitOf(type) - 1;
  if (std::isinf(value)) return infinityOf(type) | (value < 0 ? signBitOf(type) : 0);
  if (type == Type::F32 && rounding == Rounding::Nearest) {
    return std::bit_cast<uint32_t>(static_cast<float>(value));
  }
  const auto [magnitude, exponent] = scaledOf(Type::F64, bits);
  return roundedBits(type, std::signbit(value), magnitude, exponent, rounding);
}

double sourceValue(const Lane& lane, uint64_t bits) {
  return valueOf(lane.type(), lane.has(kFtz) ? flushed(lane.type(), bits) : bits);
}

uint64_t resultBits(const Mode& mode, double value) {
  if ((mode.flags & kSat) != 0) value = value > 0 ? std::min(value, 1.0) : 0.0;
  if ((mode.flags & kRelu) != 0 && value <= 0) value = 0;
  uint64_t bits = roundedBits(mode.result, value, mode.rounding);
  if ((mode.flags & kSatFinite) != 0 && std::isinf(valueOf(mode.result, bits))) --bits;
  if ((mode.flags & kFtz) == 0) return bits;
  // A card decides what is too small on all of the digits, which a subnormal number lacks. So a
  // value that rounds up to the least normal number is still flushed, unless its double does so
  // too.
  const uint64_t leastNormal = uint64_t{1} << fractionBitsOf(mode.result);
  const uint64_t twice = roundedBits(mode.result, 2 * value, mode.rounding);
  const uint64_t sign = signBitOf(mode.result);
  return (twice & ~sign) < 2 * leastNormal ? bits & sign : bits;
}

}  // namespace ws::emulator
