// MinGW's fma rounds twice, and Wine's loses the sign of a zero. These are the processor's own.
float fmaf(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
double fma(double a, double b, double c) { return __builtin_fma(a, b, c); }
