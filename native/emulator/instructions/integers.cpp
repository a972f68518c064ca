// Integer arithmetic.
#include <algorithm>

#include "emulator/instructions/families.h"

namespace ws::emulator {
namespace {

// Which part of a product is kept.
enum Part { kLow, kHigh, kWide };

int64_t signedOf(uint64_t value) { return static_cast<int64_t>(value); }
bool isNegative(const Lane& x, uint64_t value) { return isSigned(x.type()) && signedOf(value) < 0; }
bool isLess(const Lane& x) {
  return isSigned(x.type()) ? signedOf(x.a) < signedOf(x.b) : x.a < x.b;
}

uint64_t saturated(const Lane& x, uint64_t value) {
  return x.has(kSat) ? std::clamp<int64_t>(signedOf(value), INT32_MIN, INT32_MAX) : value;
}

uint64_t add(const Lane& x) { return saturated(x, x.a + x.b); }
uint64_t subtract(const Lane& x) { return saturated(x, x.a - x.b); }
uint64_t negate(const Lane& x) { return 0 - x.a; }
uint64_t magnitude(const Lane& x) { return isNegative(x, x.a) ? 0 - x.a : x.a; }
uint64_t least(const Lane& x) { return isLess(x) ? x.a : x.b; }
uint64_t greatest(const Lane& x) { return isLess(x) ? x.b : x.a; }
uint64_t addDistance(const Lane& x) { return x.c + (isLess(x) ? x.b - x.a : x.a - x.b); }

// PTX leaves a division by zero to the machine. Here it gives all ones.
uint64_t divide(const Lane& x) {
  if (x.b == 0) return ~uint64_t{0};
  if (!isSigned(x.type())) return x.a / x.b;
  return signedOf(x.b) == -1 ? 0 - x.a : signedOf(x.a) / signedOf(x.b);
}

uint64_t remainderOf(const Lane& x) { return x.b == 0 ? ~uint64_t{0} : x.a - divide(x) * x.b; }

uint64_t highProduct(const Lane& x) {
  const int width = widthOf(x.type());
  if (width < 64) return extended(x.a * x.b >> width, width, isSigned(x.type()));
  constexpr uint64_t kHalf = lowBits(32);
  const uint64_t first = (x.a >> 32) * (x.b & kHalf) + ((x.a & kHalf) * (x.b & kHalf) >> 32);
  const uint64_t second = (x.a & kHalf) * (x.b >> 32) + (first & kHalf);
  const uint64_t high = (x.a >> 32) * (x.b >> 32) + (first >> 32) + (second >> 32);
  return high - (isNegative(x, x.a) ? x.b : 0) - (isNegative(x, x.b) ? x.a : 0);
}

uint64_t multiplyAdd(const Lane& x) {
  return saturated(x, (x.mode.variant == kHigh ? highProduct(x) : x.a * x.b) + x.c);
}

uint64_t multiplyAdd24(const Lane& x) {
  const bool withSign = isSigned(x.type());
  const int64_t product = signedOf(extended(x.a, 24, withSign) * extended(x.b, 24, withSign));
  return saturated(x, (x.mode.variant == kHigh ? product >> 16 : product) + x.c);
}

// The pieces of `a` times as many bytes of `b`, from the byte that the variant names.
template <int kPieces>
uint64_t dotProduct(const Lane& x) {
  constexpr int kWidth = 32 / kPieces;
  uint64_t sum = x.c;
  for (int piece = 0; piece < kPieces; ++piece) {
    sum += extended(x.a >> (kWidth * piece), kWidth, isSigned(x.type())) *
           extended(x.b >> (8 * (x.mode.variant + piece)), 8, isSigned(x.mode.sources[1]));
  }
  return sum;
}

MaybeOperation productOperation(Form& form, Type type) {
  const int part = form.takeOneOf({"lo", "hi", "wide"});
  if (part < 0 || (part == kWide && widthOf(type) == 64)) return {};
  const Type result = part == kWide ? static_cast<Type>(static_cast<int>(type) + 1) : type;
  const Type addend = form.name().starts_with("mad") ? result : Type::None;
  if (addend == Type::S32 && part == kHigh) form.takeFlags(kSat);
  if (!form.name().ends_with("24")) {
    return form.laneByLane<multiplyAdd>(result, {type, type, addend}, part);
  }
  if (widthOf(type) != 32 || part == kWide) return {};
  return form.laneByLane<multiplyAdd24>(result, {type, type, addend}, part);
}

MaybeOperation dotOperation(Form& form, Type first) {
  const Type second = form.takeType();
  if (widthOf(first) != 32 || widthOf(second) != 32) return {};
  const Form::Types sources = {first, second, Type::B32};
  if (form.name() == "dp4a") return form.laneByLane<dotProduct<4>>(Type::B32, sources);
  const int half = form.takeOneOf({"lo", "hi"});
  if (half < 0) return {};
  return form.laneByLane<dotProduct<2>>(Type::B32, sources, 2 * half);
}

}  // namespace

MaybeOperation integerOperation(Form& form) {
  const std::string_view name = form.name();
  const Type type = form.takeType();
  if (!isInteger(type)) return {};
  if (type == Type::S32 && (name == "add" || name == "sub")) form.takeFlags(kSat);
  if (name == "add") return form.laneByLane<add>(type, {type, type});
  if (name == "sub") return form.laneByLane<subtract>(type, {type, type});
  if (name == "neg") return form.laneByLane<negate>(type, {type});
  if (name == "abs") return form.laneByLane<magnitude>(type, {type});
  if (name == "min") return form.laneByLane<least>(type, {type, type});
  if (name == "max") return form.laneByLane<greatest>(type, {type, type});
  if (name == "sad") return form.laneByLane<addDistance>(type, {type, type, type});
  if (name == "div") return form.laneByLane<divide>(type, {type, type});
  if (name == "rem") return form.laneByLane<remainderOf>(type, {type, type});
  if (name == "dp4a" || name == "dp2a") return dotOperation(form, type);
  if (name == "mul" || name == "mad" || name == "mul24" || name == "mad24") {
    return productOperation(form, type);
  }
  return {};
}

}  // namespace ws::emulator
