#include "tuned/pi/pi.h"

#include <mutex>

#include "core/simd/dispatch.h"
#include "core/thread_pool.h"
#include "runs/registry.h"
#include "tuned/pi/reference.h"

namespace ws::pi {

WS_SIMD_FUNCTION(HitCounts, referenceHits, uint64_t seed, Range samples)

namespace {

// The CPU counts this many in a second or so. A GPU, where there is one, counts the rest.
constexpr int64_t kMostCpuSamples = int64_t{1} << 30;

TallyCheck countReference(const Pi& pi) {
  const int64_t onCpu = pi.hasGpu ? std::min(pi.samples, kMostCpuSamples) : pi.samples;
  std::mutex mutex;
  HitCounts counts;
  parallelChunks({0, onCpu}, int64_t{1} << 20, [&](Range chunk) {
    const HitCounts share = referenceHits()(pi.seed, chunk);
    const std::lock_guard lock(mutex);
    counts.add(share);
  });
#ifdef WS_WITH_CUDA
  if (onCpu < pi.samples) counts.add(countHitsOnGpu(pi.seed, {onCpu, pi.samples}));
#endif
  const char* method = onCpu < pi.samples ? "gpu-reference" : "exact";
  return {method, {}, counts.hits, counts.fewest, counts.most};
}

// Native variants also count their draws, in a cell that follows the hits.
Layout withCellForDraws(Layout layout) {
  layout.arrays.front().trailingCells = 1;
  return layout;
}

}  // namespace

Pi::Pi(const Params& params, const Layout& arraysAndArguments)
    : Problem(withCellForDraws(arraysAndArguments)),
      samples(params.integer("samples")),
      seed(params.seed()),
      counters(array("hits")) {}

Tally Pi::tally() {
  const auto* totals = counters.at<int64_t>(Place::Host);
  return {totals[kHits], totals[kDrawn]};
}

void Pi::record(Tally share) {
  auto* totals = counters.at<int64_t>(Place::Host);
  totals[kHits] += share.hits;
  totals[kDrawn] += share.drawn;
}

Check Pi::verify(bool ownStream) {
  if (ownStream) return TallyCheck{"statistical", tally(), {}, {}, {}};
  if (!reference_) reference_ = countReference(*this);
  reference_->tally = tally();
  return *reference_;
}

namespace {

Geometry manyPairsEach(const Params& params, int /*sms*/) {
  const int64_t samples = params.integer("samples");
  return {{kThreads, 1}, {ceilDiv(samples, int64_t{2} * kThreads * pairsPerThread(samples)), 1}};
}

std::string curand(const Params&) { return "curand"; }

const Registered kExperiment = defineExperiment<Pi>({
    {.name = "cpu-naive",
     .summary = "One thread, a plain loop",
     .sources = {"cpu_naive.cpp", "darts.h"}},
    {.name = "cpu-tuned",
     .summary = "Every core, Philox on vectors",
     .sources = {"cpu_tuned.simd.cpp", "cpu_tuned.cpp"}},
    {.name = "tuned",
     .kind = Kind::Fixed,
     .summary = "Stateless Philox, one atomic add a block",
     .sources = {"tuned.cu", "block_total.cuh", "darts.h"},
     .geometry = manyPairsEach},
    {.name = "library",
     .kind = Kind::Fixed,
     .summary = "cuRAND's Philox, one atomic add a block",
     .sources = {"library.cu", "block_total.cuh"},
     .geometry = manyPairsEach,
     .needs = curand},
});

}  // namespace
}  // namespace ws::pi
