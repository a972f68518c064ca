#include "emulator/instructions/vectorised.h"

#include <cmath>
#include <cstring>
#include <type_traits>
#include <utility>

#include "emulator/instructions/nans.h"

namespace ws::emulator::WS_SIMD_LEVEL {
namespace {

using u16 = uint16_t;
using s16 = int16_t;
using u32 = uint32_t;
using s32 = int32_t;
using u64 = uint64_t;
using s64 = int64_t;

template <class T>
constexpr Type typeOf() {
  if (std::is_same_v<T, bool>) return Type::Pred;
  if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? Type::F32 : Type::F64;
  const Type narrowest = std::is_signed_v<T> ? Type::S8 : Type::U8;
  return static_cast<Type>(static_cast<int>(narrowest) + std::countr_zero(sizeof(T)));
}

template <class T>
using Stored = std::conditional_t<(sizeof(T) < 4), u32, T>;

template <class T>
T laneOf(const void* operand, int lane) {
  Stored<T> value;
  std::memcpy(&value, static_cast<const char*>(operand) + lane * sizeof value, sizeof value);
  return static_cast<T>(value);
}

template <auto kFunction, class Result, class... Sources, class OperandAt, size_t... kIndex>
void loopOverLanes(OperandAt operandAt, std::index_sequence<kIndex...>) {
  const void* const sources[] = {operandAt(1 + kIndex)...};
  char* const results = static_cast<char*>(operandAt(0));
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC ivdep
#endif
  for (int lane = 0; lane < kLanes; ++lane) {
    const auto value =
        static_cast<Stored<Result>>(kFunction(laneOf<Sources>(sources[kIndex], lane)...));
    std::memcpy(results + lane * sizeof value, &value, sizeof value);
  }
}

template <auto kFunction, class Result, class... Sources>
void everyLane(void* const* operands) {
  loopOverLanes<kFunction, Result, Sources...>([=](size_t i) { return operands[i]; },
                                               std::index_sequence_for<Sources...>());
}

template <auto kFunction, class Result, class... Sources>
void inPlace(std::byte* slots, const uint32_t* offsets) {
  loopOverLanes<kFunction, Result, Sources...>(
      [=](size_t i) -> void* { return slots + offsets[i]; }, std::index_sequence_for<Sources...>());
}

template <auto kFunction, class Result, class... Sources>
constexpr Vectorised rowOf(Result (*)(Sources...)) {
  return {nullptr,
          everyLane<kFunction, Result, Sources...>,
          inPlace<kFunction, Result, Sources...>,
          typeOf<Result>(),
          {typeOf<Sources>()...},
          sizeof...(Sources)};
}

// A function's signature gives the types of its instruction's operands.
template <auto kFunction>
constexpr Vectorised row(const char* opcodes, Spread spread = Spread::Mixes, size_t steering = 0) {
  Vectorised made = rowOf<kFunction>(kFunction);
  made.opcodes = opcodes;
  made.spread = spread;
  made.steering = steering;
  return made;
}

// clang-format off
template <class To, class From = To> To convert(From a) { return static_cast<To>(a); }
template <class T> T choose(T a, T b, bool first) { return first ? a : b; }
template <class T> T bitAnd(T a, T b) { return static_cast<T>(a & b); }
template <class T> T bitOr(T a, T b) { return static_cast<T>(a | b); }
template <class T> T bitXor(T a, T b) { return static_cast<T>(a ^ b); }
template <class T> T invert(T a) { return static_cast<T>(~a); }
bool isFalse(bool a) { return !a; }
template <class T> T shiftLeft(T a, u32 count) { return count < 8 * sizeof a ? a << count : 0; }
template <class T> T shiftRight(T a, u32 count) { return count < 8 * sizeof a ? a >> count : 0; }
template <class T> T shiftSigned(T a, u32 count) {
  constexpr u32 kMost = 8 * sizeof a - 1;
  return a >> (count < kMost ? count : kMost);
}

template <class T> T negate(T a) { return 0 - a; }
template <class T> T add(T a, T b) { return settled(a + b, a, b); }
template <class T> T subtract(T a, T b) { return settled(a - b, a, b); }
template <class T> T multiply(T a, T b) { return settled(a * b, a, b); }
template <class T> T multiplyAdd(T a, T b, T c) { return a * b + c; }
template <class Wide, class T> Wide multiplyWide(T a, T b) { return Wide{a} * b; }
template <class Wide, class T> u64 multiplyWideAdd(T a, T b, u64 c) { return Wide{a} * b + c; }
template <class Wide, class T> T multiplyHigh(T a, T b) { return static_cast<T>(Wide{a} * b >> 32); }
template <class T> T least(T a, T b) { return a < b ? a : b; }
template <class T> T greatest(T a, T b) { return a > b ? a : b; }

template <class T> T fused(T a, T b, T c) { return settled(std::fma(a, b, c), a, b, c); }
float divide(float a, float b) { return settled(a / b); }
float negateFloat(float a) { return -a; }
float magnitude(float a) { return std::fabs(a); }

template <class T> bool equal(T a, T b) { return a == b; }
template <class T> bool less(T a, T b) { return a < b; }
template <class T> bool greater(T a, T b) { return a > b; }
template <class T> bool atMost(T a, T b) { return a <= b; }
template <class T> bool atLeast(T a, T b) { return a >= b; }
template <class T, bool kHolds(T, T)> bool unless(T a, T b) { return !kHolds(a, b); }
// clang-format on

constexpr Spread kMoves = Spread::Moves;

constexpr Vectorised kRows[] = {
    row<convert<bool>>("mov.pred", kMoves),
    row<convert<u16>>("mov.b16 mov.u16", kMoves),
    row<convert<s16>>("mov.s16", kMoves),
    row<convert<u32>>("mov.b32 mov.u32 mov.s32 mov.f32", kMoves),
    row<convert<u64>>("mov.b64 mov.u64 mov.s64 mov.f64", kMoves),
    row<convert<u32, u16>>("cvt.u32.u16", kMoves),
    row<convert<u16, u32>>("cvt.u16.u32", kMoves),
    row<convert<u32, u64>>("cvt.u32.u64", kMoves),
    row<convert<u64, u32>>("cvt.u64.u32", kMoves),
    row<convert<s64, s32>>("cvt.s64.s32", kMoves),
    row<convert<float, s32>>("cvt.rn.f32.s32"),
    row<convert<float, u32>>("cvt.rn.f32.u32"),
    row<choose<u32>>("selp.b32 selp.u32 selp.s32 selp.f32", kMoves, 1),
    row<choose<u64>>("selp.b64 selp.u64 selp.s64 selp.f64", kMoves, 1),

    row<bitAnd<bool>>("and.pred", Spread::And),
    row<bitAnd<u16>>("and.b16", Spread::And),
    row<bitAnd<u32>>("and.b32", Spread::And),
    row<bitAnd<u64>>("and.b64", Spread::And),
    row<bitOr<bool>>("or.pred", Spread::Or),
    row<bitOr<u16>>("or.b16", Spread::Or),
    row<bitOr<u32>>("or.b32", Spread::Or),
    row<bitOr<u64>>("or.b64", Spread::Or),
    row<bitXor<bool>>("xor.pred"),
    row<bitXor<u32>>("xor.b32"),
    row<bitXor<u64>>("xor.b64"),
    row<isFalse>("not.pred"),
    row<invert<u32>>("not.b32"),
    row<shiftLeft<u32>>("shl.b32", kMoves, 1),
    row<shiftLeft<u64>>("shl.b64", kMoves, 1),
    row<shiftRight<u32>>("shr.u32 shr.b32", kMoves, 1),
    row<shiftRight<u64>>("shr.u64 shr.b64", kMoves, 1),
    row<shiftSigned<s32>>("shr.s32", kMoves, 1),
    row<shiftSigned<s64>>("shr.s64", kMoves, 1),

    row<negate<u32>>("neg.s32"),
    row<add<u32>>("add.s32 add.u32"),
    row<add<u64>>("add.s64 add.u64"),
    row<subtract<u32>>("sub.s32 sub.u32"),
    row<subtract<u64>>("sub.s64 sub.u64"),
    row<multiply<u32>>("mul.lo.s32 mul.lo.u32"),
    row<multiply<u64>>("mul.lo.s64 mul.lo.u64"),
    row<multiplyAdd<u32>>("mad.lo.s32 mad.lo.u32"),
    row<multiplyAdd<u64>>("mad.lo.s64 mad.lo.u64"),
    row<multiplyWide<s64, s32>>("mul.wide.s32"),
    row<multiplyWide<u64, u32>>("mul.wide.u32"),
    row<multiplyWideAdd<s64, s32>>("mad.wide.s32"),
    row<multiplyWideAdd<u64, u32>>("mad.wide.u32"),
    row<multiplyHigh<s64, s32>>("mul.hi.s32"),
    row<multiplyHigh<u64, u32>>("mul.hi.u32"),
    row<least<s32>>("min.s32"),
    row<greatest<s32>>("max.s32"),

    row<add<float>>("add.f32 add.rn.f32"),
    row<subtract<float>>("sub.f32 sub.rn.f32"),
    row<multiply<float>>("mul.f32 mul.rn.f32"),
    row<fused<float>>("fma.rn.f32"),
    row<divide>("div.rn.f32"),
    row<negateFloat>("neg.f32"),
    row<magnitude>("abs.f32"),
    row<add<double>>("add.f64 add.rn.f64"),
    row<multiply<double>>("mul.f64 mul.rn.f64"),
    row<fused<double>>("fma.rn.f64"),

    row<equal<u32>>("setp.eq.s32 setp.eq.u32 setp.eq.b32"),
    row<unless<u32, equal>>("setp.ne.s32 setp.ne.u32 setp.ne.b32"),
    row<equal<u16>>("setp.eq.s16 setp.eq.b16"),
    row<unless<u16, equal>>("setp.ne.s16 setp.ne.b16"),
    row<less<s32>>("setp.lt.s32"),
    row<greater<s32>>("setp.gt.s32"),
    row<atMost<s32>>("setp.le.s32"),
    row<atLeast<s32>>("setp.ge.s32"),
    row<less<u32>>("setp.lt.u32"),
    row<greater<u32>>("setp.gt.u32"),
    row<atMost<u32>>("setp.le.u32"),
    row<atLeast<u32>>("setp.ge.u32"),
    row<equal<u64>>("setp.eq.s64 setp.eq.u64 setp.eq.b64"),
    row<unless<u64, equal>>("setp.ne.s64 setp.ne.u64 setp.ne.b64"),
    row<less<s64>>("setp.lt.s64"),
    row<greater<s64>>("setp.gt.s64"),
    row<atLeast<s64>>("setp.ge.s64"),
    row<less<u64>>("setp.lt.u64"),
    row<greater<u64>>("setp.gt.u64"),
    row<atLeast<u64>>("setp.ge.u64"),
    row<less<float>>("setp.lt.f32"),
    row<greater<float>>("setp.gt.f32"),
    row<atMost<float>>("setp.le.f32"),
    row<unless<float, less>>("setp.geu.f32"),
    row<unless<float, greater>>("setp.leu.f32"),
    row<unless<float, atMost>>("setp.gtu.f32"),
    {},
};

}  // namespace

const Vectorised* vectorisedRows() { return kRows; }

}  // namespace ws::emulator::WS_SIMD_LEVEL
