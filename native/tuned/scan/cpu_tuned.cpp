// A core cannot start on a chunk without the total of all before it. So the cores first add up the
// chunks, one thread scans those few totals, and then the cores scan the chunks. That reads the
// list twice, so with few cores it gains little or nothing.
#include <numeric>
#include <vector>

#include "core/thread_pool.h"
#include "cpu/cpu_run.h"
#include "tuned/scan/scan.h"

namespace ws::scan {
namespace {

constexpr int64_t kCellsPerChunk = int64_t{1} << 17;

void scanCells(Scan& scan, Range cells) {
  const uint32_t* in = scan.in.at<uint32_t>(Place::Host);
  uint32_t* out = scan.out.at<uint32_t>(Place::Host);
  const auto numberOf = [&](Range chunk) { return (chunk.begin - cells.begin) / kCellsPerChunk; };

  std::vector<uint32_t> before(ceilDiv(cells.size(), kCellsPerChunk));
  before[0] = cells.begin > 0 ? out[cells.begin - 1] : 0;
  parallelChunks(cells, kCellsPerChunk, [&](Range chunk) {
    if (chunk.end < cells.end)
      before[numberOf(chunk) + 1] = std::accumulate(in + chunk.begin, in + chunk.end, 0u);
  });
  std::partial_sum(before.begin(), before.end(), before.begin());

  parallelChunks(cells, kCellsPerChunk, [&](Range chunk) {
    uint32_t total = before[numberOf(chunk)];
    for (int64_t i = chunk.begin; i < chunk.end; ++i) out[i] = total += in[i];
  });
}

const Registered kVariant = cpuVariant<Scan>("cpu-tuned", &Scan::n, scanCells);

}  // namespace
}  // namespace ws::scan
