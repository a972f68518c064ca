// The bookkeeping of a matrix's verification.
#pragma once

#include <atomic>
#include <bit>
#include <cmath>

#include "checking/problem.h"

namespace ws {

// One bit for each cell that was found wrong.
class WrongCells {
 public:
  explicit WrongCells(int64_t cells)
      : memory_(allocate(Place::Host, static_cast<size_t>(ceilDiv(cells, 64)) * 8)) {}

  void mark(int64_t index) { word(index).fetch_or(bit(index), std::memory_order_relaxed); }
  bool has(int64_t index) const { return word(index).load(std::memory_order_relaxed) & bit(index); }

 private:
  static uint64_t bit(int64_t index) { return uint64_t{1} << (index % 64); }
  std::atomic<uint64_t>& word(int64_t index) const {
    return reinterpret_cast<std::atomic<uint64_t>*>(memory_.get())[index / 64];
  }

  Allocation memory_;
};

// What one task found in its share of the cells. Audits are merged in a fixed order, so the
// checksum does not depend on the number of threads.
struct CellAudit {
  int64_t unwritten = 0;
  int64_t wrong = 0;
  double checksum = 0;
  double errorSquares = 0;
  double referenceSquares = 0;
  std::optional<BadCell> firstWrong;

  // Judges one written cell. The comparison is phrased so that a NaN fails it.
  void judge(const BadCell& cell, double tolerance, WrongCells& wrongCells) {
    if (std::isfinite(cell.value)) checksum += cell.value;
    if (std::abs(cell.value - cell.expected) <= tolerance) return;
    reject(cell, wrongCells);
  }

  void reject(const BadCell& cell, WrongCells& wrongCells) {
    ++wrong;
    wrongCells.mark(cell.index);
    keepIfFirst(cell);
  }

  void merge(const CellAudit& other) {
    unwritten += other.unwritten;
    wrong += other.wrong;
    checksum += other.checksum;
    errorSquares += other.errorSquares;
    referenceSquares += other.referenceSquares;
    if (other.firstWrong) keepIfFirst(*other.firstWrong);
  }

 private:
  void keepIfFirst(const BadCell& cell) {
    if (!firstWrong || cell.index < firstWrong->index) firstWrong = cell;
  }
};

inline CellAudit total(const std::vector<CellAudit>& audits) {
  CellAudit sum;
  for (const CellAudit& audit : audits) sum.merge(audit);
  return sum;
}

inline MatrixCheck report(const std::string& method, const CellAudit& audit) {
  return {method, audit.unwritten, audit.wrong, audit.checksum, audit.firstWrong, std::nullopt};
}

}  // namespace ws
