// Pieces of the product in float64.
#pragma once

#include "tuned/matmul/matmul.h"

namespace ws::matmul {

// For some rows and columns of a product, row by row: each cell's sum, and the sum of its terms'
// magnitudes.
struct Sums {
  std::vector<double> values;
  std::vector<double> magnitudes;
};

Sums referenceCells(Matmul& matmul, std::span<const int64_t> rows, std::span<const int64_t> cols);

// The furthest that any order of k float32 multiplications and additions can stray from the sum.
double tolerance(int64_t k, double magnitude);

// C is checked in segments of this many cells of one row.
constexpr int64_t kSegment = 128;

// A test of a whole segment for the price of one cell. With random weights w, the weighted sum of a
// segment of C must equal A's row times (B w), and B w is the same for every row. The weights are
// at least 1 in size, so a wrong cell moves that sum by at least its own error.
class Screen {
 public:
  explicit Screen(Matmul& matmul);

  static double weight(int64_t colInSegment);
  // Each segment's right weighted sum, and the mean magnitude of its cells.
  Sums expect(std::span<const int64_t> rows, Range segments) const;

 private:
  Matmul& matmul_;
  int64_t segments_;
  // k rows of `segments_` entries: B's weighted sums, and its mean magnitudes.
  Sums folded_;
};

}  // namespace ws::matmul
