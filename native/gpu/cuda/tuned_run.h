#pragma once

#include "gpu/cuda/kernel_run.h"
#include "gpu/cuda/overlap.h"

namespace ws {

// A tuned kernel's copies are tuned too. It stages pageable memory, and overlaps the copies of
// pinned memory with its work, if its row in the variant table says where that can be cut.
class TunedRun : public KernelRun {
 public:
  TunedRun(Problem& problem, const RunSpec& spec, Launch launch);

  std::optional<Copies> copies() const override;
  Profile profile(const Pace& pace) override;

 private:
  void carry(Array& array, Place from, Place to) override;
  void workWithCopies(const Pace& pace) override;
  gpu::ChunkWork workAt(const Pace& pace);

  std::vector<Chunk> chunks_;
};

}  // namespace ws
