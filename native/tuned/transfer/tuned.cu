// The memory is pageable, as for `naive`. But the pinned buffer that it has to pass through is
// ours, and every core helps to fill it: see staging.cpp. The other problems' tuned kernels get
// their data the same way.
#include "gpu/cuda/staging.h"
#include "tuned/transfer/copy_run.h"

namespace ws::transfer {
namespace {

class StagedCopy : public CopyRun {
  using CopyRun::CopyRun;

  void copy(std::byte* to, const std::byte* from, int64_t bytes) override {
    gpu::stagedCopy(to, from, bytes, direction_);
  }
};

const Registered kVariant = copyVariant<StagedCopy>("tuned");

}  // namespace
}  // namespace ws::transfer
