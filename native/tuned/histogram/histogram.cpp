#include "tuned/histogram/histogram.h"

#include <mutex>

#include "core/thread_pool.h"
#include "runs/registry.h"

namespace ws::histogram {

Histogram::Histogram(const Params& params, const Layout& arraysAndArguments)
    : ReferencedProblem(arraysAndArguments),
      n(params.integer("n")),
      in(array("in")),
      bins(array("bins")) {}

void Histogram::computeReference() {
  const uint8_t* bytes = in.at<uint8_t>(Place::Host);
  uint32_t* right = expected<uint32_t>("bins");
  std::mutex merging;
  parallelChunks({0, n}, int64_t{1} << 22, [&](Range chunk) {
    uint32_t counts[kBins] = {};
    for (int64_t i = chunk.begin; i < chunk.end; ++i) ++counts[bytes[i]];
    const std::lock_guard lock(merging);
    for (int bin = 0; bin < kBins; ++bin) right[bin] += counts[bin];
  });
}

namespace {

Geometry tunedGeometry(const Params& params, int sms) {
  const int64_t withWork = ceilDiv(params.integer("n"), kThreads * kBytesPerLoad);
  return {{kThreads, 1}, {std::min<int64_t>(withWork, kBlocksPerSm * sms), 1}};
}

Cut tunedCut(const Params& params, const Geometry&) {
  return {params.integer("n"), kThreads * kBytesPerLoad, {{"in"}}, ChunkBlocks::All};
}

const Registered kExperiment = defineExperiment<Histogram>({
    {.name = "cpu-naive", .summary = "One thread, a plain loop", .sources = {"cpu_naive.cpp"}},
    {.name = "cpu-tuned",
     .summary = "Every core, with four copies of the bins",
     .sources = {"cpu_tuned.cpp"}},
    {.name = "tuned",
     .kind = Kind::Fixed,
     .summary = "A copy of the bins for each lane, so that none ever waits",
     .sources = {"tuned.cu"},
     .geometry = tunedGeometry,
     .cut = tunedCut},
    {.name = "library",
     .kind = Kind::Calls,
     .summary = "CUB's DeviceHistogram",
     .sources = {"library.cu"}},
});

}  // namespace
}  // namespace ws::histogram
