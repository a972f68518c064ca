// Verifies C against float64. A small product has every cell recomputed. A large one is screened
// first, and only the segments that the screen doubts are recomputed.
#include <numeric>

#include "core/thread_pool.h"
#include "tuned/matmul/reference.h"

namespace ws::matmul {
namespace {

constexpr double kMostTermsUnscreened = 0x1p31;
// With shorter sums, ordinary rounding would make the screen doubt most segments.
constexpr int64_t kShortestScreenedSum = 256;
constexpr int64_t kSegmentsPerTask = 64;

std::vector<int64_t> allOf(Range range) {
  std::vector<int64_t> numbers(static_cast<size_t>(range.size()));
  std::iota(numbers.begin(), numbers.end(), range.begin);
  return numbers;
}

// One task's share of the audit.
class Auditor {
 public:
  Auditor(Matmul& matmul, uint32_t poison, WrongCells& wrongCells)
      : matmul_(matmul),
        c_(matmul.output.at<float>(Place::Host)),
        poison_(poison),
        wrongCells_(wrongCells) {}

  CellAudit run(Range someRows, Range segments, const Screen* screen) {
    const std::vector<int64_t> rows = allOf(someRows);
    const Sums screened = screen ? screen->expect(rows, segments) : Sums{};

    for (int64_t segment = segments.begin; segment < segments.end; ++segment) {
      const Range cols{segment * kSegment, std::min((segment + 1) * kSegment, matmul_.n)};
      std::vector<int64_t> doubted;
      for (const int64_t row : rows) {
        const auto at = static_cast<size_t>((row - someRows.begin) * segments.size() + segment -
                                            segments.begin);
        if (isBlank(row, cols)) {
          audit_.unwritten += cols.size();
        } else if (!screen || !passes(row, cols, screened.values[at], screened.magnitudes[at])) {
          doubted.push_back(row);
        }
      }
      if (!doubted.empty()) recompute(doubted, allOf(cols));
    }
    return audit_;
  }

 private:
  bool isPoison(float cell) const { return std::bit_cast<uint32_t>(cell) == poison_; }

  // An ordinary poison could be a cell's right value.
  bool isBlank(int64_t row, Range cols) const {
    if (!std::isnan(std::bit_cast<float>(poison_))) return false;
    const float* cells = c_ + row * matmul_.n;
    return std::all_of(cells + cols.begin, cells + cols.end,
                       [&](float cell) { return isPoison(cell); });
  }

  // An unwritten cell fails this like any other wrong one.
  bool passes(int64_t row, Range cols, double rightWeightedSum, double meanMagnitude) {
    const float* cells = c_ + row * matmul_.n + cols.begin;
    double weightedSum = 0, sum = 0, squares = 0, weightSquares = 0;
    for (int64_t j = 0; j < cols.size(); ++j) {
      const double cell = cells[j];
      const double weight = Screen::weight(j);
      weightedSum += weight * cell;
      sum += cell;
      squares += cell * cell;
      weightSquares += weight * weight;
    }
    const double residual = weightedSum - rightWeightedSum;
    if (!(std::abs(residual) <= tolerance(matmul_.k, meanMagnitude) / 2)) return false;

    audit_.checksum += sum;
    audit_.referenceSquares += squares;
    // The weights' signs are random, so on average the cells' errors add up in squares.
    audit_.errorSquares += residual * residual * static_cast<double>(cols.size()) / weightSquares;
    return true;
  }

  void recompute(const std::vector<int64_t>& rows, const std::vector<int64_t>& cols) {
    const Sums right = referenceCells(matmul_, rows, cols);
    size_t at = 0;
    for (const int64_t row : rows) {
      for (const int64_t col : cols) {
        judge(row * matmul_.n + col, right.values[at], right.magnitudes[at]);
        ++at;
      }
    }
  }

  void judge(int64_t index, double expected, double magnitude) {
    const float cell = c_[index];
    const double allowed = tolerance(matmul_.k, magnitude);
    if (isPoison(cell) && !(std::abs(cell - expected) <= allowed)) {
      ++audit_.unwritten;
      return;
    }
    audit_.judge({index, cell, expected}, allowed, wrongCells_);
    if (!std::isfinite(cell)) return;
    audit_.errorSquares += (cell - expected) * (cell - expected);
    audit_.referenceSquares += expected * expected;
  }

  Matmul& matmul_;
  const float* c_;
  uint32_t poison_;
  WrongCells& wrongCells_;
  CellAudit audit_;
};

}  // namespace

MatrixCheck Matmul::audit(WrongCells& wrongCells) {
  std::optional<Screen> screen;
  const double terms = static_cast<double>(cells()) * static_cast<double>(k);
  if (terms > kMostTermsUnscreened && k >= kShortestScreenedSum) screen.emplace(*this);

  // A task has 32 rows, or more when the rows are too little work.
  const int64_t segments = ceilDiv(n, kSegment);
  const int64_t termsPerRow = std::min(n, kSegmentsPerTask * kSegment) * k;
  const int64_t rowsPerTask = std::max<int64_t>(32, (int64_t{1} << 18) / termsPerRow);
  const int64_t tasksAcross = ceilDiv(segments, kSegmentsPerTask);

  std::vector<CellAudit> audits(static_cast<size_t>(ceilDiv(m, rowsPerTask) * tasksAcross));
  parallelFor(static_cast<int64_t>(audits.size()), [&](int64_t task) {
    const int64_t row = task / tasksAcross * rowsPerTask;
    const int64_t segment = task % tasksAcross * kSegmentsPerTask;
    audits[static_cast<size_t>(task)] =
        Auditor(*this, poisonBits(), wrongCells)
            .run({row, std::min(row + rowsPerTask, m)},
                 {segment, std::min(segment + kSegmentsPerTask, segments)},
                 screen ? &*screen : nullptr);
  });

  const CellAudit sum = total(audits);
  MatrixCheck check = report(screen ? "screened" : "every-cell", sum);
  check.relativeError =
      sum.referenceSquares > 0 ? std::sqrt(sum.errorSquares / sum.referenceSquares) : 0;
  return check;
}

}  // namespace ws::matmul
