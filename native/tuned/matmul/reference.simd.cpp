// The reference's inner loop, left to the compiler to vectorise.
#include <cstddef>

namespace ws::matmul::WS_SIMD_LEVEL {

// sums += factors × panel, for a panel of `depth` rows and `width` columns.
void accumulateRow(const double* factors, const double* __restrict panel, size_t depth,
                   size_t width, double* __restrict sums) {
  size_t p = 0;
  // Four rows at a time, so that the sums are loaded and stored a quarter as often.
  for (; p + 4 <= depth; p += 4) {
    const double* row = panel + p * width;
    const double f0 = factors[p], f1 = factors[p + 1], f2 = factors[p + 2], f3 = factors[p + 3];
    for (size_t j = 0; j < width; ++j) {
      sums[j] +=
          (f0 * row[j] + f1 * row[width + j]) + (f2 * row[2 * width + j] + f3 * row[3 * width + j]);
    }
  }
  for (; p < depth; ++p) {
    for (size_t j = 0; j < width; ++j) sums[j] += factors[p] * panel[p * width + j];
  }
}

}  // namespace ws::matmul::WS_SIMD_LEVEL
