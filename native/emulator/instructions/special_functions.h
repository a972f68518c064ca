// The functions of CUDA's math library that C's lacks.
#pragma once

namespace ws::emulator::special {

double sinpi(double x);
double cospi(double x);
// exp(x²) erfc(x).
double erfcx(double x);
double erfinv(double y);
double erfcinv(double y);
double normcdf(double x);
double normcdfinv(double p);
// C's own is not safe on several threads.
double lgamma(double x);

}  // namespace ws::emulator::special
