#include "tuned/matmul/reference.h"

#include <array>
#include <cfloat>

#include "core/job.h"
#include "core/philox.h"
#include "core/simd/dispatch.h"
#include "core/thread_pool.h"

namespace ws::matmul {

WS_SIMD_FUNCTION(void, accumulateRow, const double* factors, const double* panel, size_t depth,
                 size_t width, double* sums)

namespace {

constexpr int64_t kPanelDepth = 32;

// Some rows of A, or of |A|, times a k×width matrix whose entry (p, j) is right(p, j).
template <class Right>
std::vector<double> multiply(Matmul& matmul, std::span<const int64_t> rows, bool absolute,
                             size_t width, Right right) {
  const float* a = matmul.a.at<float>(Place::Host);
  std::vector<double> sums(rows.size() * width);
  std::vector<double> panel(static_cast<size_t>(std::min(kPanelDepth, matmul.k)) * width);
  double factors[kPanelDepth];

  for (int64_t first = 0; first < matmul.k; first += kPanelDepth) {
    job::throwIfCancelled();
    const auto depth = static_cast<size_t>(std::min(kPanelDepth, matmul.k - first));
    for (size_t p = 0; p < depth; ++p) {
      for (size_t j = 0; j < width; ++j)
        panel[p * width + j] = right(first + static_cast<int64_t>(p), j);
    }
    for (size_t i = 0; i < rows.size(); ++i) {
      const float* row = a + rows[i] * matmul.k + first;
      for (size_t p = 0; p < depth; ++p) factors[p] = absolute ? std::abs(row[p]) : row[p];
      accumulateRow()(factors, panel.data(), depth, width, &sums[i * width]);
    }
  }
  return sums;
}

}  // namespace

Sums referenceCells(Matmul& matmul, std::span<const int64_t> rows, std::span<const int64_t> cols) {
  const float* b = matmul.b.at<float>(Place::Host);
  const auto entry = [&](int64_t p, size_t j) { return b[p * matmul.n + cols[j]]; };
  const auto magnitude = [&](int64_t p, size_t j) { return std::abs(entry(p, j)); };
  Sums sums{multiply(matmul, rows, false, cols.size(), entry), {}};
  sums.magnitudes =
      matmul.isSigned ? multiply(matmul, rows, true, cols.size(), magnitude) : sums.values;
  return sums;
}

// Each operation rounds by at most 2⁻²⁴ of a partial sum, or by a subnormal step on underflow.
// Typical errors are far smaller, but inputs from a narrow range really do all round one way.
// The 16 covers rounding the products themselves, also when they are made from halves.
double tolerance(int64_t k, double magnitude) {
  return static_cast<double>(k + 16) * (0x1p-24 * magnitude + FLT_TRUE_MIN);
}

// In ±[1, 2), and all different, so that two equal errors cannot cancel.
double Screen::weight(int64_t colInSegment) {
  static const auto weights = [] {
    std::array<double, kSegment> drawn{};
    for (size_t j = 0; j < drawn.size(); ++j) {
      const Words4 words = streamWords(0, 0, static_cast<int64_t>(j));
      drawn[j] = (1 + words.x * 0x1p-32) * (words.y % 2 == 0 ? 1 : -1);
    }
    return drawn;
  }();
  return weights[static_cast<size_t>(colInSegment)];
}

Screen::Screen(Matmul& matmul) : matmul_(matmul), segments_(ceilDiv(matmul.n, kSegment)) {
  folded_.values.resize(static_cast<size_t>(matmul.k * segments_));
  folded_.magnitudes.resize(folded_.values.size());
  const float* b = matmul.b.at<float>(Place::Host);

  parallelChunks({0, matmul.k * segments_}, 4096, [&](Range entries) {
    for (int64_t entry = entries.begin; entry < entries.end; ++entry) {
      const int64_t firstCol = entry % segments_ * kSegment;
      const int64_t width = std::min(kSegment, matmul.n - firstCol);
      const float* cells = b + entry / segments_ * matmul.n + firstCol;
      double weighted = 0;
      double magnitude = 0;
      for (int64_t j = 0; j < width; ++j) {
        weighted += weight(j) * cells[j];
        magnitude += std::abs(cells[j]);
      }
      folded_.values[static_cast<size_t>(entry)] = weighted;
      folded_.magnitudes[static_cast<size_t>(entry)] = magnitude / static_cast<double>(width);
    }
  });
}

Sums Screen::expect(std::span<const int64_t> rows, Range segments) const {
  const auto times = [&](const std::vector<double>& folded, bool absolute) {
    return multiply(matmul_, rows, absolute, static_cast<size_t>(segments.size()),
                    [&](int64_t p, size_t j) {
                      return folded[static_cast<size_t>(p * segments_ + segments.begin) + j];
                    });
  };
  return {times(folded_.values, false), times(folded_.magnitudes, true)};
}

std::vector<double> Matmul::expected(std::span<const int64_t> someRows,
                                     std::span<const int64_t> someCols) {
  return referenceCells(*this, someRows, someCols).values;
}

}  // namespace ws::matmul
