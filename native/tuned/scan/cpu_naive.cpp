// One thread keeps a running total: one addition for each cell, which no parallel scan can match.
#include "cpu/cpu_run.h"
#include "tuned/scan/scan.h"

namespace ws::scan {
namespace {

void scanCells(Scan& scan, Range cells) {
  const uint32_t* in = scan.in.at<uint32_t>(Place::Host);
  uint32_t* out = scan.out.at<uint32_t>(Place::Host);
  uint32_t total = cells.begin > 0 ? out[cells.begin - 1] : 0;
  for (int64_t i = cells.begin; i < cells.end; ++i) out[i] = total += in[i];
}

const Registered kVariant = cpuVariant<Scan>("cpu-naive", &Scan::n, scanCells);

}  // namespace
}  // namespace ws::scan
