// Every core adds up chunks of the list, and makes one atomic addition for each, as a block does.
#include <atomic>

#include "core/simd/dispatch.h"
#include "core/thread_pool.h"
#include "cpu/cpu_run.h"
#include "tuned/reduce/reduce.h"

namespace ws::reduce {

WS_SIMD_FUNCTION(uint32_t, sumOf, const int32_t* in, Range cells)

namespace {

constexpr int64_t kCellsPerChunk = int64_t{1} << 17;

void addCells(Reduce& reduce, Range cells) {
  const int32_t* in = reduce.in.at<int32_t>(Place::Host);
  std::atomic<uint32_t> total = 0;
  parallelChunks(cells, kCellsPerChunk, [&](Range chunk) { total += sumOf()(in, chunk); });
  *reduce.sum.at<uint32_t>(Place::Host) += total;
}

const Registered kVariant = cpuVariant<Reduce>("cpu-tuned", &Reduce::n, addCells);

}  // namespace
}  // namespace ws::reduce
