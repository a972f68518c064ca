// Rounding lets a long sum of random terms stray so far that a missing term, or a narrow type, can
// hide in it. On these inputs float32 rounds nothing, in whatever order the terms are added.
#include <algorithm>

#include "core/philox.h"
#include "tuned/matmul/matmul.h"

namespace ws::matmul {
namespace {

// Writes a range of a row-major matrix whose cells are `cellAt(row, col)`.
template <class CellAt>
Array::Substitute matrixOf(int64_t cols, CellAt cellAt) {
  return [=](Range cells, float* into) {
    int64_t row = cells.begin / cols, col = cells.begin % cols;
    for (int64_t i = 0; i < cells.size(); ++i) {
      into[i] = cellAt(row, col);
      if (++col == cols) col = 0, ++row;
    }
  };
}

// The inputs of `everyTerm` repeat after so many rows, terms and columns, so the product has few
// different cells. These are primes, which no tiling shares.
constexpr int64_t kRows = 7, kTerms = 1009, kCols = 5;

// 1 or -1, by a hash. Unlike the inputs' sizes, these never repeat.
float signOf(int64_t p) {
  auto bits = static_cast<uint32_t>(p) * 0x9E3779B1u;
  bits = (bits ^ bits >> 15) * 0x85EBCA6Bu;
  bits = (bits ^ bits >> 13) * 0xC2B2AE35u;
  return bits >> 31 ? 1.0f : -1.0f;
}

// Every term is a small whole number and none is zero, so one that is left out moves the sum by 1
// or more. Their signs keep the partial sums small. So even a kernel that does round, because it
// scales each term, stays well within a half.
Probe everyTerm(int64_t n, int64_t k) {
  // A float holds whole numbers up to 2²⁴, and k is 2²² at most. Even 8-bit types hold 15.
  const auto largest =
      std::clamp(static_cast<uint32_t>(std::sqrt(0x1p20 / static_cast<double>(k))), 1u, 15u);
  const auto draw = [largest](uint32_t stream, int64_t count) {
    std::vector<float> cells;
    for (int64_t i = 0; i < count; ++i) {
      const Words4 words = streamWords(0, stream, i);
      cells.push_back(static_cast<float>(1 + words.x % largest) * (words.y % 2 ? 1.0f : -1.0f));
    }
    return cells;
  };
  const auto repeating = [cells = draw(1, kRows * kTerms)](int64_t row, int64_t p) {
    return cells[row % kRows * kTerms + p % kTerms];
  };
  const auto a = [=](int64_t row, int64_t p) { return signOf(p) * repeating(row, p); };
  const auto b = [cells = draw(2, kTerms * kCols)](int64_t p, int64_t col) {
    return cells[p % kTerms * kCols + col % kCols];
  };

  std::array<float, kTerms> signs{};
  for (int64_t p = 0; p < k; ++p) signs[p % kTerms] += signOf(p);
  std::array<float, kRows * kCols> sums{};
  for (int64_t cell = 0; cell < kRows * kCols; ++cell) {
    for (int64_t p = 0; p < kTerms; ++p)
      sums[cell] += signs[p] * repeating(cell / kCols, p) * b(p, cell % kCols);
  }
  const auto c = [sums](int64_t row, int64_t col) {
    return sums[row % kRows * kCols + col % kCols];
  };
  return {{matrixOf(k, a), matrixOf(n, b)}, matrixOf(n, c), 0.5, false};
}

// In [1, 2), with all 24 bits in use. They alternate, so rounding shows wherever it cuts.
float wide(int64_t row, int64_t col) { return (row + col) % 2 == 0 ? 4.0f / 3 : 5.0f / 3; }

// What float32 has, less the few bits that a product made from halves may lose.
constexpr double kWideTolerance = 0x1p-20;

// Which term line `line` of `lines` picks. Together they reach from the first term to the last.
int64_t pickedBy(int64_t line, int64_t lines, int64_t k) {
  return lines >= k ? line % k : line * (k - 1) / std::max<int64_t>(lines - 1, 1);
}

// Each column of B holds a single 1, so each cell of C is one cell of A, to its last bit.
Probe bitsOfA(int64_t n, int64_t k) {
  const auto b = [=](int64_t p, int64_t col) { return p == pickedBy(col, n, k) ? 1.0f : 0.0f; };
  const auto c = [=](int64_t row, int64_t col) { return wide(row, pickedBy(col, n, k)); };
  return {{matrixOf(k, wide), matrixOf(n, b)}, matrixOf(n, c), kWideTolerance, true};
}

Probe bitsOfB(int64_t m, int64_t n, int64_t k) {
  const auto a = [=](int64_t row, int64_t p) { return p == pickedBy(row, m, k) ? 1.0f : 0.0f; };
  const auto c = [=](int64_t row, int64_t col) { return wide(pickedBy(row, m, k), col); };
  return {{matrixOf(k, a), matrixOf(n, wide)}, matrixOf(n, c), kWideTolerance, true};
}

}  // namespace

std::vector<Probe> Matmul::makeProbes() const {
  return {everyTerm(n, k), bitsOfA(n, k), bitsOfB(m, n, k)};
}

}  // namespace ws::matmul
