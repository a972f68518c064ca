#include "checking/matrix_problem.h"

#include <mutex>

#include "core/thread_pool.h"

namespace ws {
namespace {

constexpr int64_t kProbeCellsPerTask = int64_t{1} << 16;

}  // namespace

MatrixProblem::MatrixProblem(const Layout& arraysAndArguments)
    : Problem(arraysAndArguments),
      rows(layout.arrays[pictured()].rows),
      cols(layout.arrays[pictured()].cols),
      type(layout.arrays[pictured()].type),
      output(array(pictured())) {}

Check MatrixProblem::verify(bool) {
  // The audit's threads must find every buffer in place.
  for (Array* each : arrays()) {
    if (each->role() != Role::Scratch) each->at(Place::Host);
  }
  auto wrongCells = std::make_shared<WrongCells>(static_cast<int64_t>(output.bytes()) / kCellBytes);
  const MatrixCheck check = audit(*wrongCells);
  judged_ = {layout.arrays[pictured()], output.at(Place::Host),
             check.wrong > 0 ? wrongCells : nullptr,
             check.unwritten > 0 ? std::optional(output.poison()) : std::nullopt,
             [this](auto someRows, auto someCols) { return expected(someRows, someCols); }};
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

}  // namespace ws
