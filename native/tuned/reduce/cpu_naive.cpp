// One thread adds one cell after another. Integers may be added in any order, so the compiler
// vectorises this loop by itself.
#include "cpu/cpu_run.h"
#include "tuned/reduce/reduce.h"

namespace ws::reduce {
namespace {

void addCells(Reduce& reduce, Range cells) {
  const uint32_t* in = reduce.in.at<uint32_t>(Place::Host);
  uint32_t total = 0;
  for (int64_t i = cells.begin; i < cells.end; ++i) total += in[i];
  *reduce.sum.at<uint32_t>(Place::Host) += total;
}

const Registered kVariant = cpuVariant<Reduce>("cpu-naive", &Reduce::n, addCells);

}  // namespace
}  // namespace ws::reduce
