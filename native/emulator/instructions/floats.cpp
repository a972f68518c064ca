// Arithmetic on f16, f16x2, f32 and f64.
//
// It is done in double and then rounded, which gives the bits of a single rounding: a double has
// over twice the digits of the narrower types. An approximate instruction gets the exact answer.
#include <cmath>

#include "emulator/instructions/families.h"
#include "emulator/instructions/float_formats.h"
#include "emulator/instructions/nans.h"

namespace ws::emulator {
namespace {

// The one case in which rounding twice would differ. At the least normal number it cannot, and
// .ftz needs the further digits there.
double fusedInSingle(double a, double b, double c) {
  const float sum = std::fma(static_cast<float>(a), static_cast<float>(b), static_cast<float>(c));
  return std::fabs(sum) == 0x1p-126f ? std::fma(a, b, c) : sum;
}

// div.approx multiplies by a reciprocal, which vanishes beyond 2^126.
double roughQuotient(double a, double b, double) {
  return std::fabs(b) > 0x1p126 ? a * std::copysign(0.0, b) : a / b;
}

double extreme(double a, double b, bool wantsLeast) {
  if (std::isnan(a) || std::isnan(b)) return std::isnan(a) ? b : a;
  const bool isLess = a == b ? std::signbit(a) : a < b;
  return isLess == wantsLeast ? a : b;
}

struct Arithmetic {
  std::string_view name;
  int sources;
  double (*function)(double, double, double);
  // A modifier that the row needs, or the type that it is for.
  const char* modifier = nullptr;
  Type only = Type::None;
};

constexpr auto fused = [](double a, double b, double c) { return std::fma(a, b, c); };
constexpr auto quotient = [](double a, double b, double) { return a / b; };

// The first row that fits is taken.
constexpr Arithmetic kArithmetic[] = {
    {"add", 2, [](double a, double b, double) { return a + b; }},
    {"sub", 2, [](double a, double b, double) { return a - b; }},
    {"mul", 2, [](double a, double b, double) { return a * b; }},
    {"fma", 3, fusedInSingle, nullptr, Type::F32},
    {"mad", 3, fusedInSingle, nullptr, Type::F32},
    {"fma", 3, fused},
    {"mad", 3, fused},
    {"div", 2, roughQuotient, "approx"},
    {"div", 2, quotient, "full"},
    {"div", 2, quotient},
    {"min", 2, [](double a, double b, double) { return extreme(a, b, true); }},
    {"max", 2, [](double a, double b, double) { return extreme(a, b, false); }},
    {"rcp", 1, [](double a, double, double) { return 1 / a; }},
    {"sqrt", 1, [](double a, double, double) { return std::sqrt(a); }},
    {"rsqrt", 1, [](double a, double, double) { return 1 / std::sqrt(a); }},
    {"sin", 1, [](double a, double, double) { return std::sin(a); }},
    {"cos", 1, [](double a, double, double) { return std::cos(a); }},
    {"tanh", 1, [](double a, double, double) { return std::tanh(a); }},
    {"lg2", 1, [](double a, double, double) { return std::log2(a); }},
    {"ex2", 1, [](double a, double, double) { return std::exp2(a); }},
};

uint64_t calculate(const Lane& x) {
  const double a = sourceValue(x, x.a);
  const double b = sourceValue(x, x.b);
  const double c = sourceValue(x, x.c);
  const bool keepsNaN = x.has(kKeepNaN) && std::isunordered(a, b);
  const double result = keepsNaN ? a + b : kArithmetic[x.mode.variant].function(a, b, c);
  return resultBits(x.mode, settled(result, a, b, c));
}

// rcp and rsqrt with .approx.ftz.f64 work on the upper words alone.
uint64_t calculateRoughly(const Lane& x) {
  constexpr uint64_t kUpperWord = ~lowBits(32);
  const uint64_t bits = calculate({x.a & kUpperWord, 0, 0, 0, x.mode});
  return (std::isnan(valueOf(Type::F64, bits)) ? lowBits(63) : bits) & kUpperWord;
}

uint64_t firstSource(const Lane& x) { return x.has(kFtz) ? flushed(x.type(), x.a) : x.a; }
uint64_t negate(const Lane& x) { return firstSource(x) ^ signBitOf(x.type()); }
uint64_t magnitude(const Lane& x) { return firstSource(x) & ~signBitOf(x.type()); }

uint64_t copySign(const Lane& x) {
  return (x.a & signBitOf(x.type())) | (x.b & ~signBitOf(x.type()));
}

}  // namespace

MaybeOperation floatOperation(Form& form) {
  const std::string_view name = form.name();
  const Type type = form.takeType();
  if (!isFloat(type) || elementOf(type) == Type::BF16) return {};
  if (name == "copysign") return moving(form.laneByLane<copySign>(type, {type, type}));
  const bool isRough = type == Type::F64 && form.has("ftz");
  form.takeFlags(kFtz);
  if (name == "neg") return form.laneByLane<negate>(type, {type});
  if (name == "abs") return form.laneByLane<magnitude>(type, {type});

  for (const Arithmetic& row : kArithmetic) {
    if (row.name != name || (row.only != Type::None && row.only != type)) continue;
    if (row.modifier != nullptr && !form.take(row.modifier)) continue;
    if (!form.takeRounding()) form.take("approx");
    form.takeFlags(kSat | kRelu | kKeepNaN);
    const auto variant = static_cast<int>(&row - kArithmetic);
    if (isRough) return form.laneByLane<calculateRoughly>(type, {type}, variant);
    return form.laneByLane<calculate>(
        type, {type, row.sources > 1 ? type : Type::None, row.sources > 2 ? type : Type::None},
        variant);
  }
  return {};
}

}  // namespace ws::emulator
