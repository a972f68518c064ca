// One checked call for each buffer. The call is the same for `naive` and `pinned`; the memory is
// not.
//
// The GPU's copy engine can only reach pinned pages, which the system promises not to move. Given
// ordinary, pageable memory, the driver first copies it into a pinned buffer of its own, on one
// thread, and that copy sets the pace. Memory from cudaMallocHost crosses at the speed of the bus.
#include "tuned/transfer/copy_run.h"

namespace ws::transfer {
namespace {

class PlainCopy : public CopyRun {
  using CopyRun::CopyRun;

  void copy(std::byte* to, const std::byte* from, int64_t bytes) override {
    WS_CUDA(cudaMemcpyAsync(to, from, static_cast<size_t>(bytes), direction_, gpu::stream()));
  }
};

const Registered kPageable = copyVariant<PlainCopy>("naive");
const Registered kPinned = copyVariant<PlainCopy>("pinned");

}  // namespace
}  // namespace ws::transfer
