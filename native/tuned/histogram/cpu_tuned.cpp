// Every core counts chunks into private bins, as a block does. It has four copies of them, which
// take the bytes in turn, so that a run of equal bytes does not wait on one count.
#include <mutex>

#include "core/thread_pool.h"
#include "cpu/cpu_run.h"
#include "tuned/histogram/histogram.h"

namespace ws::histogram {
namespace {

constexpr int64_t kBytesPerChunk = int64_t{1} << 17;
constexpr int kCopies = 4;

void countBytes(Histogram& histogram, Range bytes) {
  const uint8_t* in = histogram.in.at<uint8_t>(Place::Host);
  uint32_t* bins = histogram.bins.at<uint32_t>(Place::Host);
  std::mutex merging;

  parallelChunks(bytes, kBytesPerChunk, [&](Range chunk) {
    uint32_t copies[kCopies][kBins] = {};
    int64_t i = chunk.begin;
    for (; i + kCopies <= chunk.end; i += kCopies) {
      for (int copy = 0; copy < kCopies; ++copy) ++copies[copy][in[i + copy]];
    }
    for (; i < chunk.end; ++i) ++copies[0][in[i]];

    const std::lock_guard lock(merging);
    for (const auto& counts : copies) {
      for (int bin = 0; bin < kBins; ++bin) bins[bin] += counts[bin];
    }
  });
}

const Registered kVariant = cpuVariant<Histogram>("cpu-tuned", &Histogram::n, countBytes);

}  // namespace
}  // namespace ws::histogram
