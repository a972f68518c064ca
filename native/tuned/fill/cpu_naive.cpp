// One thread writes one cell after another. The compiler vectorises this loop by itself, so it
// runs as fast as one core can push data to memory.
#include "cpu/cpu_run.h"
#include "tuned/fill/fill.h"

namespace ws::fill {
namespace {

void fillCells(Fill& fill, Range cells) {
  int32_t* grid = fill.output.at<int32_t>(Place::Host);
  const int32_t value = fill.value;
  for (int64_t i = cells.begin; i < cells.end; ++i) grid[i] = value;
}

const Registered kVariant = cpuVariant<Fill>("cpu-naive", &Fill::cells, fillCells);

}  // namespace
}  // namespace ws::fill
