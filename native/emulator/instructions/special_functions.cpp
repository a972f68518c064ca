#include "emulator/instructions/special_functions.h"

#include <cmath>
#include <mutex>
#include <numbers>

namespace ws::emulator::special {
namespace {

using std::numbers::inv_sqrtpi;
using std::numbers::pi;
using std::numbers::sqrt2;

// Newton's method doubles the right digits with each step.
constexpr int kSteps = 7;

}  // namespace

double sinpi(double x) {
  const double turn = std::remainder(x, 2);
  const double near = std::fabs(turn) > 0.5 ? std::copysign(1.0, turn) - turn : turn;
  return near == 0 ? std::copysign(0.0, x) : std::sin(pi * near);
}

double cospi(double x) {
  const double turn = std::fabs(std::remainder(x, 2));
  return turn < 0.25 ? std::cos(pi * turn) : std::sin(pi * (0.5 - turn));
}

double erfcx(double x) {
  const double square = x * x;
  if (x < -27) return INFINITY;
  if (x < 25) return std::exp(square) * (1 + std::fma(x, x, -square)) * std::erfc(x);
  // erfc underflows soon after 25, where its asymptotic series is already exact.
  double sum = 1;
  for (int odd = 15; odd > 0; odd -= 2) sum = 1 - sum * odd / (2 * square);
  return sum * inv_sqrtpi / x;
}

double erfinv(double y) {
  if (std::fabs(y) > 0.5) return std::copysign(erfcinv(1 - std::fabs(y)), y);
  double x = y;
  for (int step = 0; step < kSteps; ++step) {
    x -= (std::erf(x) - y) * std::exp(x * x) / (2 * inv_sqrtpi);
  }
  return x;
}

double erfcinv(double y) {
  if (y > 1.5) return -erfcinv(2 - y);
  if (y >= 0.5) return erfinv(1 - y);
  if (y == 0) return INFINITY;
  // Solves log erfc(x) = log y, which stays gentle far out in the tail.
  const double target = std::log(y);
  double x = std::sqrt(-target);
  for (int step = 0; step < kSteps; ++step) {
    const double scaled = erfcx(x);
    x += (std::log(scaled) - x * x - target) * scaled / (2 * inv_sqrtpi);
  }
  return x;
}

double normcdf(double x) {
  // Far out, erfc magnifies what rounding took from its argument, so that is put back.
  constexpr double kRestOfRootHalf = -4.833646656726457e-17;
  const double z = -x * (sqrt2 / 2);
  const double lost = std::fma(-x, sqrt2 / 2, -z) - x * kRestOfRootHalf;
  return std::erfc(z) / 2 * (z > 1 && z < 30 ? 1 - 2 * z * lost : 1);
}

double normcdfinv(double p) { return 0 - sqrt2 * erfcinv(2 * p); }

double lgamma(double x) {
  static std::mutex signLock;
  const std::lock_guard lock(signLock);
  return std::lgamma(x);
}

}  // namespace ws::emulator::special
