#include "harness/matrix_problem.h"

#include "harness/thread_pool.h"

namespace ws {
namespace {

constexpr int64_t kTileRowsPerTask = 32;

std::vector<int64_t> lattice(int64_t first, int64_t step, Range points) {
  std::vector<int64_t> positions;
  for (int64_t i = points.begin; i < points.end; ++i) positions.push_back(first + i * step);
  return positions;
}

}  // namespace

Check MatrixProblem::verify(bool) {
  // The audit's threads must find every buffer in place.
  for (Array* array : arrays()) {
    if (array->role() != Role::Scratch) array->at(Place::Host);
  }
  wrongCells_.emplace(static_cast<int64_t>(output.bytes()) / kCellBytes);
  const MatrixCheck check = audit(*wrongCells_);
  anyWrong_ = check.wrong > 0;
  anyUnwritten_ = check.unwritten > 0;
  return check;
}

CellAudit MatrixProblem::total(const std::vector<CellAudit>& audits) {
  CellAudit sum;
  for (const CellAudit& audit : audits) sum.merge(audit);
  return sum;
}

MatrixCheck MatrixProblem::report(const std::string& method, const CellAudit& audit) {
  return {method, audit.unwritten, audit.wrong, audit.checksum, audit.firstWrong, std::nullopt};
}

CellState MatrixProblem::stateOf(int64_t index) {
  if (anyWrong_ && wrongCells_->has(index)) return CellState::Wrong;
  const bool poisoned = output.at<uint32_t>(Place::Host)[index] == poisonBits();
  return poisoned ? CellState::Unwritten : CellState::Right;
}

// The first wrong cell of a rectangle, else its first unwritten one, else its corner.
int64_t MatrixProblem::worstCell(Range someRows, Range someCols) {
  const uint32_t* bits = output.at<uint32_t>(Place::Host);
  if (anyWrong_) {
    for (int64_t row = someRows.begin; row < someRows.end; ++row) {
      for (int64_t i = row * cols + someCols.begin; i < row * cols + someCols.end; ++i) {
        if (wrongCells_->has(i)) return i;
      }
    }
  }
  if (anyUnwritten_) {
    for (int64_t row = someRows.begin; row < someRows.end; ++row) {
      const uint32_t* end = bits + row * cols + someCols.end;
      const uint32_t* found = std::find(end - someCols.size(), end, poisonBits());
      if (found != end) return found - bits;
    }
  }
  return someRows.begin * cols + someCols.begin;
}

Tile MatrixProblem::tile(const Window& window) {
  const bool inside = window.row + (window.height - 1) * window.rowStep < rows &&
                      window.col + (window.width - 1) * window.colStep < cols;
  if (!wrongCells_ || !inside) throw Error(Fault::Internal, "The tile is not in a verified output");

  const auto points = static_cast<size_t>(window.height * window.width);
  Tile tile{type == CellType::Float32, std::vector<uint32_t>(points), std::vector<float>(points),
            std::vector<CellState>(points)};
  const uint32_t* bits = output.at<uint32_t>(Place::Host);
  const std::vector<int64_t> someCols = lattice(window.col, window.colStep, {0, window.width});

  parallelChunks({0, window.height}, kTileRowsPerTask, [&](Range band) {
    const std::vector<int64_t> someRows = lattice(window.row, window.rowStep, band);
    const std::vector<double> right = expected(someRows, someCols);
    const auto first = static_cast<size_t>(band.begin * window.width);
    for (size_t i = 0; i < right.size(); ++i) {
      const int64_t row = someRows[i / someCols.size()];
      const int64_t col = someCols[i % someCols.size()];
      const int64_t index = worstCell({row, std::min(row + window.rowStep, rows)},
                                      {col, std::min(col + window.colStep, cols)});
      const CellState state = stateOf(index);
      tile.bits[first + i] = bits[index];
      tile.state[first + i] = state;
      if (state == CellState::Unwritten) continue;
      const int64_t place[] = {index / cols, index % cols};
      const bool atCorner = index == row * cols + col;
      const double value = atCorner ? right[i] : expected({place, 1}, {place + 1, 1})[0];
      tile.error[first + i] = static_cast<float>(valueOf(bits[index]) - value);
    }
  });
  return tile;
}

}  // namespace ws
