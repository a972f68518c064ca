#include <cstring>
#include <numeric>

#include "checking/matrix_problem.h"
#include "core/thread_pool.h"

namespace ws {
namespace {

constexpr int64_t kCellsPerTask = int64_t{1} << 19;
// Small enough for the expected bits to stay in the first-level cache.
constexpr int64_t kCellsPerPiece = 2048;

// std::transform_reduce may regroup the terms, which lets the additions overlap.
template <class Cell, class Sum>
double sumOf(const uint32_t* bits, int64_t count) {
  const auto widen = [](uint32_t word) { return static_cast<Sum>(std::bit_cast<Cell>(word)); };
  return static_cast<double>(std::transform_reduce(bits, bits + count, Sum{}, std::plus{}, widen));
}

}  // namespace

void ExactProblem::auditPiece(Range piece, CellAudit& audit, WrongCells& wrongCells) {
  const uint32_t* bits = output.at<uint32_t>(Place::Host) + piece.begin;
  uint32_t right[kCellsPerPiece];
  expectedBits(piece, right);

  if (std::memcmp(bits, right, static_cast<size_t>(piece.size() * kCellBytes)) == 0) {
    audit.checksum += type == CellType::Int32 ? sumOf<int32_t, int64_t>(bits, piece.size())
                                              : sumOf<float, double>(bits, piece.size());
    return;
  }
  for (int64_t i = 0; i < piece.size(); ++i) {
    if (bits[i] == poisonBits() && bits[i] != right[i]) {
      ++audit.unwritten;
    } else {
      audit.judge({piece.begin + i, valueOf(bits[i]), valueOf(right[i])}, 0, wrongCells);
    }
  }
}

MatrixCheck ExactProblem::audit(WrongCells& wrongCells) {
  const int64_t count = static_cast<int64_t>(output.bytes()) / kCellBytes;
  std::vector<CellAudit> audits(static_cast<size_t>(ceilDiv(count, kCellsPerTask)));
  parallelChunks({0, count}, kCellsPerTask, [&](Range task) {
    CellAudit audit;
    for (int64_t begin = task.begin; begin < task.end; begin += kCellsPerPiece) {
      auditPiece({begin, std::min(begin + kCellsPerPiece, task.end)}, audit, wrongCells);
    }
    audits[static_cast<size_t>(task.begin / kCellsPerTask)] = audit;
  });
  return report("exact", total(audits));
}

std::vector<double> ExactProblem::expected(std::span<const int64_t> someRows,
                                           std::span<const int64_t> someCols) {
  std::vector<double> values;
  values.reserve(someRows.size() * someCols.size());
  for (const int64_t row : someRows) {
    for (const int64_t col : someCols) {
      uint32_t bits = 0;
      expectedBits({row * cols + col, row * cols + col + 1}, &bits);
      values.push_back(valueOf(bits));
    }
  }
  return values;
}

}  // namespace ws
