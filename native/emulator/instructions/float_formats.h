// Floats of 16, 32 and 64 bits, each held as its bits and worked on as a double.
#pragma once

#include "emulator/instructions/lanes.h"

namespace ws::emulator {

constexpr uint64_t signBitOf(Type type) { return uint64_t{1} << (widthOf(type) - 1); }

// A subnormal number becomes a zero with its sign.
uint64_t flushed(Type type, uint64_t bits);

double valueOf(Type type, uint64_t bits);

// The float that magnitude × 2^exponent rounds to.
uint64_t roundedBits(Type type, bool negative, uint64_t magnitude, int exponent, Rounding rounding);

// A NaN stays as it is in a double, and becomes the canonical one in any other type.
uint64_t roundedBits(Type type, double value, Rounding rounding = Rounding::Nearest);

// One of a lane's sources, flushed if the mode says so.
double sourceValue(const Lane& lane, uint64_t bits);

// A result, clamped, rounded and flushed as the mode says.
uint64_t resultBits(const Mode& mode, double value);

}  // namespace ws::emulator
