// cvt among the integers, f16, bf16, f32 and f64.
#include <algorithm>
#include <cmath>

#include "emulator/instructions/families.h"
#include "emulator/instructions/float_formats.h"

namespace ws::emulator {
namespace {

uint64_t highestOf(Type type) { return lowBits(widthOf(type) - isSigned(type)); }
int64_t lowestOf(Type type) { return isSigned(type) ? ~highestOf(type) : 0; }
bool isNegative(const Lane& x) { return isSigned(x.type()) && x.a >> 63 != 0; }

// In a conversion, .ftz applies to single precision alone, and cards ignore it on the way to f16.
double floatSource(const Lane& x, uint64_t bits) {
  const bool mayFlush = x.type() == Type::F32 && x.mode.result != Type::F16;
  return mayFlush ? sourceValue(x, bits) : valueOf(x.type(), bits);
}

uint64_t floatResult(Mode mode, double value) {
  mode.result = elementOf(mode.result);
  if (mode.result != Type::F32) mode.flags = static_cast<uint8_t>(mode.flags & ~kFtz);
  return resultBits(mode, value);
}

uint64_t resize(const Lane& x) { return x.a; }

uint64_t clampInteger(const Lane& x) {
  if (isNegative(x)) return std::max(static_cast<int64_t>(x.a), lowestOf(x.mode.result));
  return std::min(x.a, highestOf(x.mode.result));
}

uint64_t integerToFloat(const Lane& x) {
  const Type type = x.mode.result;
  const bool negative = isNegative(x);
  const uint64_t bits = roundedBits(type, negative, negative ? 0 - x.a : x.a, 0, x.mode.rounding);
  return x.has(kSat) ? floatResult(x.mode, valueOf(type, bits)) : bits;
}

uint64_t floatToInteger(const Lane& x) {
  const Type type = x.mode.result;
  const double value = std::nearbyint(floatSource(x, x.a));
  if (std::isnan(value)) return x.type() == Type::F64 || widthOf(type) == 64 ? signBitOf(type) : 0;
  if (value <= static_cast<double>(lowestOf(type))) return lowestOf(type);
  if (value < 0) return static_cast<int64_t>(value);
  return value >= 0x1p64 ? highestOf(type)
                         : std::min(static_cast<uint64_t>(value), highestOf(type));
}

uint64_t floatToWhole(const Lane& x) {
  return floatResult(x.mode, std::nearbyint(floatSource(x, x.a)));
}

uint64_t floatToFloat(const Lane& x) { return floatResult(x.mode, floatSource(x, x.a)); }

uint64_t floatsToPair(const Lane& x) {
  return floatToFloat(x) << 16 | floatResult(x.mode, floatSource(x, x.b));
}

}  // namespace

MaybeOperation conversionOperation(Form& form) {
  if (form.name() != "cvt") return {};
  const Type to = form.takeType();
  const Type from = form.takeType();
  if (isInteger(to) && isInteger(from)) {
    if (form.take("sat")) return form.laneByLane<clampInteger>(to, {from});
    return moving(form.laneByLane<resize>(to, {from}));
  }
  form.takeFlags(kFtz | kSat);
  if (isInteger(from) && isFloat(to) && !isPair(to) && form.takeRounding()) {
    return form.laneByLane<integerToFloat>(to, {from});
  }
  if (!isFloat(from) || isPair(from)) return {};
  if (form.takeRounding("i")) {
    if (isInteger(to)) return form.laneByLane<floatToInteger>(to, {from});
    return to == from ? form.laneByLane<floatToWhole>(to, {from}) : std::nullopt;
  }
  if (!isFloat(to)) return {};
  form.takeRounding();
  form.takeFlags(kRelu | kSatFinite);
  if (isPair(to)) return form.laneByLane<floatsToPair>(to, {from, from});
  return form.laneByLane<floatToFloat>(to, {from});
}

}  // namespace ws::emulator
