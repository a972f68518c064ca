// The math library, as in `warpscope.pow.f32 d, a, b;`. The host's answers it, in double.
#include <climits>
#include <cmath>

#include "emulator/instructions/families.h"
#include "emulator/instructions/float_formats.h"
#include "emulator/instructions/nans.h"
#include "emulator/instructions/special_functions.h"

namespace ws::emulator {
namespace {

template <class Signature>
struct Named {
  const char* name;
  Signature* function;
};

// clang-format off
constexpr Named<double(double)> kOfOne[] = {
    {"exp", ::exp}, {"exp2", ::exp2}, {"expm1", ::expm1},
    {"exp10", [](double a) { return std::pow(10.0, a); }},
    {"log", ::log}, {"log2", ::log2}, {"log10", ::log10}, {"log1p", ::log1p}, {"logb", ::logb},
    {"sin", ::sin}, {"cos", ::cos}, {"tan", ::tan},
    {"sinpi", special::sinpi}, {"cospi", special::cospi},
    {"asin", ::asin}, {"acos", ::acos}, {"atan", ::atan},
    {"sinh", ::sinh}, {"cosh", ::cosh}, {"tanh", ::tanh},
    {"asinh", ::asinh}, {"acosh", ::acosh}, {"atanh", ::atanh},
    {"cbrt", ::cbrt}, {"round", ::round},
    {"rcbrt", [](double a) { return 1 / std::cbrt(a); }},
    {"rsqrt", [](double a) { return 1 / std::sqrt(a); }},
    {"erf", ::erf}, {"erfc", ::erfc}, {"erfcx", special::erfcx},
    {"erfinv", special::erfinv}, {"erfcinv", special::erfcinv},
    {"normcdf", special::normcdf}, {"normcdfinv", special::normcdfinv},
    {"lgamma", special::lgamma}, {"tgamma", ::tgamma},
};

constexpr Named<double(double, double)> kOfTwo[] = {
    {"pow", ::pow}, {"atan2", ::atan2}, {"hypot", ::hypot},
    {"rhypot", [](double a, double b) { return 1 / std::hypot(a, b); }},
    {"fmod", ::fmod}, {"remainder", ::remainder}, {"fdim", ::fdim},
};
// clang-format on

double first(const Lane& x) { return valueOf(x.type(), x.a); }
double second(const Lane& x) { return valueOf(x.type(), x.b); }
uint64_t answer(const Lane& x, double value) {
  return roundedBits(x.type(), settled(value, first(x)));
}

uint64_t ofOne(const Lane& x) { return answer(x, kOfOne[x.mode.variant].function(first(x))); }

uint64_t ofTwo(const Lane& x) {
  return answer(x, kOfTwo[x.mode.variant].function(first(x), second(x)));
}

// The variant is 1 for the reciprocal.
uint64_t length(const Lane& x) {
  const double norm = std::hypot(std::hypot(first(x), second(x)), valueOf(x.type(), x.c));
  return answer(x, x.mode.variant != 0 ? 1 / norm : norm);
}

uint64_t neighbour(const Lane& x) {
  if (x.type() == Type::F64) return answer(x, std::nextafter(first(x), second(x)));
  return answer(x, std::nextafter(static_cast<float>(first(x)), static_cast<float>(second(x))));
}

uint64_t scale(const Lane& x) { return answer(x, std::ldexp(first(x), static_cast<int>(x.b))); }

uint64_t exponentOf(const Lane& x) {
  return first(x) == 0 || std::isnan(first(x)) ? INT_MIN : std::ilogb(first(x));
}

template <class Bits, Type kType>
void split(void* const* operands) {
  for (int lane = 0; lane < kLanes; ++lane) {
    const double value = valueOf(kType, static_cast<const Bits*>(operands[2])[lane]);
    int exponent = 0;
    const double fraction = std::isfinite(value) ? std::frexp(value, &exponent) : value;
    static_cast<Bits*>(operands[0])[lane] = static_cast<Bits>(roundedBits(kType, fraction));
    static_cast<uint32_t*>(operands[1])[lane] = exponent;
  }
}

}  // namespace

MaybeOperation mathOperation(Form& form) {
  const Type type = form.takeType();
  if (form.name() != "warpscope" || (type != Type::F32 && type != Type::F64)) return {};
  for (int row = 0; row < std::ssize(kOfOne); ++row) {
    if (form.take(kOfOne[row].name)) return form.laneByLane<ofOne>(type, {type}, row);
  }
  for (int row = 0; row < std::ssize(kOfTwo); ++row) {
    if (form.take(kOfTwo[row].name)) return form.laneByLane<ofTwo>(type, {type, type}, row);
  }
  if (const int norm = form.takeOneOf({"norm3d", "rnorm3d"}); norm >= 0) {
    return form.laneByLane<length>(type, {type, type, type}, norm);
  }
  if (form.take("nextafter")) return form.laneByLane<neighbour>(type, {type, type});
  if (form.take("ldexp")) return form.laneByLane<scale>(type, {type, Type::S32});
  if (form.take("ilogb")) return form.laneByLane<exponentOf>(Type::S32, {type});
  if (!form.take("frexp")) return {};
  const Type results[] = {type, Type::S32};
  const Compute compute =
      type == Type::F32 ? split<uint32_t, Type::F32> : split<uint64_t, Type::F64>;
  return form.operation(compute, results, {&type, 1});
}

}  // namespace ws::emulator
