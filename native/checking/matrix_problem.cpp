#include "checking/matrix_problem.h"

#include <mutex>

#include "core/thread_pool.h"

namespace ws {
namespace {

constexpr int64_t kTileRowsPerTask = 32;
constexpr int64_t kProbeCellsPerTask = int64_t{1} << 16;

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
  auto wrongCells = std::make_shared<WrongCells>(static_cast<int64_t>(output.bytes()) / kCellBytes);
  const MatrixCheck check = audit(*wrongCells);
  judged_ = {output.at<uint32_t>(Place::Host), cols, check.wrong > 0 ? wrongCells : nullptr,
             check.unwritten > 0 ? std::optional(poisonBits()) : std::nullopt};
  return check;
}

ProbeCheck MatrixProblem::checkProbe(size_t number) {
  const Probe& probe = probes().at(number);
  const float* values = output.at<float>(Place::Host);
  WrongCells& misses = *(probeMisses_[number] = std::make_shared<WrongCells>(cells()));
  std::mutex mutex;
  CellAudit sum;
  double worstError = 0;
  parallelChunks({0, cells()}, kProbeCellsPerTask, [&](Range chunk) {
    std::vector<float> right(static_cast<size_t>(chunk.size()));
    probe.output(chunk, right.data());
    CellAudit audit;
    double worst = 0;
    for (int64_t i = chunk.begin; i < chunk.end; ++i) {
      const BadCell cell{i, values[i], right[i - chunk.begin]};
      if (cell.value == cell.expected) continue;
      audit.judge(cell, probe.tolerance, misses);
      worst =
          std::isnan(cell.value) ? HUGE_VAL : std::max(worst, std::abs(cell.value - cell.expected));
    }
    const std::lock_guard lock(mutex);
    sum.merge(audit);
    worstError = std::max(worstError, worst);
  });
  return {probe.testsPrecision, sum.wrong, sum.firstWrong, worstError};
}

void MatrixProblem::markProbeMisses(size_t probe) { judged().wrongCells = probeMisses_.at(probe); }

JudgedOutput& MatrixProblem::judged() {
  if (!judged_) throw Error(Fault::Internal, "No output has been verified");
  return *judged_;
}

TileReader MatrixProblem::keepOutput() {
  JudgedOutput kept = judged();
  const auto copy = std::make_shared<Allocation>(allocate(Place::Host, output.bytes()));
  copyBytes(Place::Host, copy->get(), Place::Host, output.at(Place::Host), output.bytes());
  kept.bits = reinterpret_cast<const uint32_t*>(copy->get());
  return [this, kept, copy](const Window& window) { return tileOf(kept, window); };
}

CellAudit MatrixProblem::total(const std::vector<CellAudit>& audits) {
  CellAudit sum;
  for (const CellAudit& audit : audits) sum.merge(audit);
  return sum;
}

MatrixCheck MatrixProblem::report(const std::string& method, const CellAudit& audit) {
  return {method, audit.unwritten, audit.wrong, audit.checksum, audit.firstWrong, std::nullopt};
}

Tile MatrixProblem::tileOf(const JudgedOutput& judgedOutput, const Window& window) {
  const bool inside = window.row + (window.height - 1) * window.rowStep < rows &&
                      window.col + (window.width - 1) * window.colStep < cols;
  if (!inside) throw Error(Fault::Internal, "The tile is not in the output");

  const auto points = static_cast<size_t>(window.height * window.width);
  Tile tile{type == CellType::Float32, std::vector<uint32_t>(points), std::vector<float>(points),
            std::vector<CellState>(points)};
  const uint32_t* bits = judgedOutput.bits;
  const std::vector<int64_t> someCols = lattice(window.col, window.colStep, {0, window.width});

  parallelChunks({0, window.height}, kTileRowsPerTask, [&](Range band) {
    const std::vector<int64_t> someRows = lattice(window.row, window.rowStep, band);
    const std::vector<double> right = expected(someRows, someCols);
    const auto first = static_cast<size_t>(band.begin * window.width);
    for (size_t i = 0; i < right.size(); ++i) {
      const int64_t row = someRows[i / someCols.size()];
      const int64_t col = someCols[i % someCols.size()];
      const int64_t index = judgedOutput.worstCell({row, std::min(row + window.rowStep, rows)},
                                                   {col, std::min(col + window.colStep, cols)});
      const CellState state = judgedOutput.stateOf(index);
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
