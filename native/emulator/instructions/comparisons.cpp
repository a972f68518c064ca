// Comparing, testing and selecting.
#include <cmath>

#include "emulator/instructions/families.h"
#include "emulator/instructions/float_formats.h"

namespace ws::emulator {
namespace {

// A comparison's variant has the outcomes that it accepts, and above them its Combination.
enum Outcome { kLess = 1, kEqual = 2, kGreater = 4, kUnordered = 8 };
enum Combination { kAlone, kAnd, kOr, kXor };

template <class T>
Outcome order(T a, T b) {
  if (a == b) return kEqual;
  if (a < b) return kLess;
  return a > b ? kGreater : kUnordered;
}

Outcome outcomeOf(const Lane& x) {
  if (isFloat(x.type())) return order(sourceValue(x, x.a), sourceValue(x, x.b));
  return isSigned(x.type()) ? order<int64_t>(x.a, x.b) : order(x.a, x.b);
}

bool combined(const Lane& x, bool holds) {
  const bool other = x.c != 0;
  const int combination = x.mode.variant >> 4;
  if (combination == kAnd) return holds && other;
  return combination == kOr ? holds || other : holds != other;
}

uint64_t compare(const Lane& x) {
  const bool holds = (x.mode.variant & outcomeOf(x)) != 0;
  const Type result = x.mode.result;
  if (result == Type::Pred)
    return uint64_t{combined(x, holds)} | uint64_t{combined(x, !holds)} << 1;
  if (!combined(x, holds)) return 0;
  return isFloat(result) ? roundedBits(result, 1.0) : ~uint64_t{0};
}

uint64_t selectByPredicate(const Lane& x) { return x.c != 0 ? x.a : x.b; }

uint64_t selectBySign(const Lane& x) {
  if (x.mode.sources[2] == Type::S32) return static_cast<int64_t>(x.c) >= 0 ? x.a : x.b;
  return valueOf(Type::F32, x.has(kFtz) ? flushed(Type::F32, x.c) : x.c) >= 0 ? x.a : x.b;
}

uint64_t test(const Lane& x) {
  const double value = valueOf(x.type(), x.a);
  const bool finite = std::isfinite(value);
  const bool subnormal = flushed(x.type(), x.a) != x.a;
  const bool answers[] = {finite,    std::isinf(value),   !std::isnan(value), std::isnan(value),
                          subnormal, finite && !subnormal};
  return answers[x.mode.variant];
}

// 0 if there is no comparison among the modifiers.
int takeOutcomes(Form& form) {
  // In this order, each one's number from 1 is the sum of its outcomes.
  const int outcomes = 1 + form.takeOneOf({"lt", "eq", "le", "gt", "ne", "ge", "num", "nan", "ltu",
                                           "equ", "leu", "gtu", "neu", "geu"});
  if (outcomes != 0) return outcomes;
  constexpr int kUnsigned[] = {0, kLess, kLess | kEqual, kGreater, kGreater | kEqual};
  return kUnsigned[1 + form.takeOneOf({"lo", "ls", "hi", "hs"})];
}

MaybeOperation compareOperation(Form& form, Type result, Type type) {
  const int outcomes = takeOutcomes(form);
  if (outcomes == 0) return {};
  const int combination = 1 + form.takeOneOf({"and", "or", "xor"});
  const Form::Types sources = {type, type, combination == kAlone ? Type::None : Type::Pred};
  const int variant = outcomes | combination << 4;
  form.takeFlags(kFtz);
  if (isPair(result) && !isPair(type)) return {};
  if (result == Type::Pred && form.resultCount() == 2) {
    return form.laneByLane<compare, 2>(result, sources, variant);
  }
  return form.laneByLane<compare>(result, sources, variant);
}

}  // namespace

MaybeOperation comparisonOperation(Form& form) {
  const std::string_view name = form.name();
  const Type type = form.takeType();
  if (name == "setp") return compareOperation(form, Type::Pred, type);
  if (name == "set") return compareOperation(form, type, form.takeType());
  if (isPair(type)) return {};
  if (name == "selp") {
    return moving(form.laneByLane<selectByPredicate>(type, {type, type, Type::Pred}), 1);
  }
  if (name == "slct") {
    const Type sign = form.takeType();
    if (sign != Type::S32 && sign != Type::F32) return {};
    form.takeFlags(kFtz);
    return moving(form.laneByLane<selectBySign>(type, {type, type, sign}), 1);
  }
  if (name != "testp" || !isFloat(type)) return {};
  const int property =
      form.takeOneOf({"finite", "infinite", "number", "notanumber", "subnormal", "normal"});
  return property < 0 ? std::nullopt : form.laneByLane<test>(Type::Pred, {type}, property);
}

}  // namespace ws::emulator
