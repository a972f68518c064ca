// Logic, shifts and bit fields. Every `and` and `or` is among the vectorised instructions.
#include <algorithm>
#include <bit>

#include "emulator/instructions/families.h"

namespace ws::emulator {
namespace {

constexpr uint64_t kNotFound = 0xffffffff;

uint64_t widthIn(const Lane& x) { return widthOf(x.type()); }
bool isNegative(const Lane& x) { return isSigned(x.type()) && x.a >> 63 != 0; }

uint64_t exclusiveOr(const Lane& x) { return x.a ^ x.b; }
uint64_t invert(const Lane& x) { return ~x.a; }
uint64_t isZero(const Lane& x) { return x.a == 0; }
uint64_t countOnes(const Lane& x) { return std::popcount(x.a); }
uint64_t leadingZeros(const Lane& x) { return widthIn(x) - std::bit_width(x.a); }
uint64_t shiftLeft(const Lane& x) { return x.b < 64 ? x.a << x.b : 0; }

uint64_t shiftedRight(const Lane& x, uint64_t count) {
  const uint64_t fill = isNegative(x) ? ~uint64_t{0} : 0;
  return count < 64 ? ((x.a ^ fill) >> count) ^ fill : fill;
}

uint64_t shiftRight(const Lane& x) { return shiftedRight(x, x.b); }

// For the instructions with .wrap or .clamp, whose variant is 1 for the latter.
uint64_t limited(const Lane& x, uint64_t count) {
  return x.mode.variant != 0 ? std::min<uint64_t>(count, 32) : count & 31;
}

uint64_t funnelLeft(const Lane& x) { return (x.b << 32 | x.a) << limited(x, x.c) >> 32; }
uint64_t funnelRight(const Lane& x) { return (x.b << 32 | x.a) >> limited(x, x.c); }
uint64_t maskOf(const Lane& x) { return lowBits(limited(x, x.b)) << limited(x, x.a); }

uint64_t field(const Lane& x, uint64_t start, uint64_t length) {
  if (length == 0) return 0;
  const auto width = static_cast<int>(std::min<uint64_t>(length, 64));
  return extended(shiftedRight(x, start), width, isSigned(x.type()));
}

uint64_t extend(const Lane& x) { return field(x, 0, limited(x, x.b)); }
uint64_t extractField(const Lane& x) { return field(x, x.b & 0xff, x.c & 0xff); }

uint64_t insertField(const Lane& x) {
  const uint64_t start = x.c & 0xff;
  if (start >= 64) return x.b;
  const uint64_t mask = lowBits(x.d & 0xff) << start;
  return (x.b & ~mask) | (x.a << start & mask);
}

uint64_t reverse(const Lane& x) {
  uint64_t reversed = 0;
  for (uint64_t bit = 0; bit < widthIn(x); ++bit) reversed = reversed << 1 | (x.a >> bit & 1);
  return reversed;
}

// The variant is 1 for .shiftamt.
uint64_t topBit(const Lane& x) {
  const uint64_t used = std::bit_width(isNegative(x) ? ~x.a : x.a);
  if (used == 0) return kNotFound;
  return x.mode.variant != 0 ? widthIn(x) - used : used - 1;
}

uint64_t nthOne(const Lane& x) {
  const auto offset = static_cast<int64_t>(x.c);
  if (offset == 0) return x.b < 32 && (x.a >> x.b & 1) != 0 ? x.b : kNotFound;
  const int64_t step = offset > 0 ? 1 : -1;
  int64_t left = offset * step;
  for (uint64_t bit = x.b; bit < 32; bit += step) {
    if ((x.a >> bit & 1) != 0 && --left == 0) return bit;
  }
  return kNotFound;
}

uint64_t lookUp(const Lane& x) {
  uint64_t result = 0;
  for (int row = 0; row < 8; ++row) {
    if ((x.d >> row & 1) == 0) continue;
    result |= (row & 4 ? x.a : ~x.a) & (row & 2 ? x.b : ~x.b) & (row & 1 ? x.c : ~x.c);
  }
  return result;
}

// The variant is 0, or counts .f4e, .b4e, .rc8, .ecl, .ecr and .rc16 from 1.
uint64_t permute(const Lane& x) {
  constexpr uint16_t kSelectors[6][4] = {
      {0x3210, 0x4321, 0x5432, 0x6543}, {0x5670, 0x6701, 0x7012, 0x0123},
      {0x0000, 0x1111, 0x2222, 0x3333}, {0x3210, 0x3211, 0x3222, 0x3333},
      {0x0000, 0x1110, 0x2210, 0x3210}, {0x1010, 0x3232, 0x1010, 0x3232}};
  uint64_t selector = x.mode.variant == 0 ? x.c : kSelectors[x.mode.variant - 1][x.c & 3];
  uint64_t result = 0;
  for (int place = 0; place < 32; place += 8, selector >>= 4) {
    const uint64_t byte = (x.b << 32 | x.a) >> (8 * (selector & 7)) & 0xff;
    result |= ((selector & 8) != 0 ? (byte >> 7) * 0xff : byte) << place;
  }
  return result;
}

MaybeOperation wordOperation(Form& form, Type type) {
  constexpr Type kWord = Type::B32;
  const std::string_view name = form.name();
  if (name == "fns") return form.laneByLane<nthOne>(kWord, {kWord, kWord, Type::S32});
  if (name == "lop3") return form.laneByLane<lookUp>(kWord, {kWord, kWord, kWord, kWord});
  if (name == "prmt") {
    const int variant = 1 + form.takeOneOf({"f4e", "b4e", "rc8", "ecl", "ecr", "rc16"});
    return moving(form.laneByLane<permute>(kWord, {kWord, kWord, kWord}, variant), 1);
  }
  const int clamps = form.takeOneOf({"wrap", "clamp"});
  if (clamps < 0) return {};
  if (name == "bmsk") return form.laneByLane<maskOf>(kWord, {kWord, kWord}, clamps);
  if (name == "szext") return moving(form.laneByLane<extend>(type, {type, kWord}, clamps), 1);
  if (name != "shf") return {};
  if (form.take("l"))
    return moving(form.laneByLane<funnelLeft>(kWord, {kWord, kWord, kWord}, clamps), 1);
  if (form.take("r"))
    return moving(form.laneByLane<funnelRight>(kWord, {kWord, kWord, kWord}, clamps), 1);
  return {};
}

}  // namespace

MaybeOperation bitOperation(Form& form) {
  constexpr Type kCount = Type::U32;
  const std::string_view name = form.name();
  const Type type = form.takeType();
  if (!isBits(type) && !isInteger(type)) return {};
  if (name == "xor") return form.laneByLane<exclusiveOr>(type, {type, type});
  if (name == "not") return form.laneByLane<invert>(type, {type});
  if (name == "cnot") return form.laneByLane<isZero>(type, {type});
  if (name == "popc") return form.laneByLane<countOnes>(kCount, {type});
  if (name == "clz") return form.laneByLane<leadingZeros>(kCount, {type});
  if (name == "bfind") return form.laneByLane<topBit>(kCount, {type}, form.take("shiftamt"));
  if (name == "brev") return moving(form.laneByLane<reverse>(type, {type}));
  if (name == "shl") return moving(form.laneByLane<shiftLeft>(type, {type, kCount}), 1);
  if (name == "shr") return moving(form.laneByLane<shiftRight>(type, {type, kCount}), 1);
  if (name == "bfe") return moving(form.laneByLane<extractField>(type, {type, kCount, kCount}), 2);
  if (name == "bfi") {
    return moving(form.laneByLane<insertField>(type, {type, type, kCount, kCount}), 2);
  }
  return widthOf(type) == 32 ? wordOperation(form, type) : std::nullopt;
}

}  // namespace ws::emulator
