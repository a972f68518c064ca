#include "gpu/cuda/tuned_run.h"

#include <algorithm>

#include "gpu/cuda/staging.h"

namespace ws {

TunedRun::TunedRun(Problem& problem, const RunSpec& spec, Launch launch)
    : KernelRun(problem, spec, std::move(launch)) {
  const Variant& variant = variantOf(spec);
  if (hostPlace_ != Place::Pinned || !variant.cut) return;
  if (const std::optional<Cut> cut = variant.cut(spec.params, spec.geometry))
    chunks_ = chunksOf(spec.layout, *cut, KernelRun::units(), gpu::device().sms);
}

std::optional<Copies> TunedRun::copies() const {
  if (!chunks_.empty()) return Copies::Overlapped;
  const auto isStaged = [](const Array* array) { return array->bytes() >= gpu::kSmallestStaged; };
  const std::optional<Copies> plain = KernelRun::copies();
  if (plain == Copies::Pageable && std::ranges::any_of(inputsAndOutputs(), isStaged))
    return Copies::Staged;
  return plain;
}

void TunedRun::carry(Array& array, Place from, Place to) {
  if (hostPlace_ == Place::Pinned) return KernelRun::carry(array, from, to);
  gpu::stagedCopy(array.at(to), array.at(from), static_cast<int64_t>(array.bytes()),
                  to == Place::Device ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost);
  gpu::synchronize();
}

gpu::ChunkWork TunedRun::workAt(const Pace& pace) {
  return [this, pace](const Chunk& chunk) {
    for (int64_t first = chunk.blocks.begin; first < chunk.blocks.end; first += pace.slice) {
      // A long pass keeps to its pace, so that it can be cancelled. The copies go on meanwhile.
      if (pace.slice < units()) gpu::synchronize();
      job::throwIfCancelled();
      launchBlocks({first, std::min(first + pace.slice, chunk.blocks.end)}, {.chunk = chunk.items},
                   chunk.gridColumns);
    }
  };
}

void TunedRun::workWithCopies(const Pace& pace) {
  if (chunks_.empty()) return KernelRun::workWithCopies(pace);
  clearOutputs();
  gpu::overlap(problem_, chunks_, workAt(pace));
}

Profile TunedRun::profile(const Pace& pace) {
  Profile profile = KernelRun::profile(pace);
  if (chunks_.empty()) return profile;
  clearOutputs();
  profile.overlap = gpu::traceOverlap(problem_, chunks_, workAt(pace));
  return profile;
}

}  // namespace ws
