#include "tuned/transfer/transfer.h"

#include <cstring>

#include "core/gpu.h"
#include "runs/registry.h"

namespace ws::transfer {

Transfer::Transfer(const Params&, const Layout& arraysAndArguments)
    : ExactProblem(arraysAndArguments), source(array("source")) {}

void Transfer::expectedBits(Range someCells, uint32_t* bits) {
  std::memcpy(bits, source.at<float>(Place::Host) + someCells.begin,
              static_cast<size_t>(someCells.size() * kCellBytes));
}

namespace {

auto betweenDeviceAnd(Place host) {
  return [host](const Params& params) {
    return towardsDevice(params) ? Placement{host, Place::Device} : Placement{Place::Device, host};
  };
}

Footprint stagingArea(const Params&) { return bytesIn(Place::Pinned, gpu::kStagingBytes); }

const Registered kExperiment = defineExperiment<Transfer>({
    {.name = "cpu-copy",
     .summary = "A copy within host memory, for scale",
     .sources = {"cpu_copy.cpp"}},
    {.name = "naive",
     .kind = Kind::Calls,
     .summary = "A plain copy of pageable memory",
     .sources = {"plain.cu"},
     .placement = betweenDeviceAnd(Place::Host)},
    {.name = "pinned",
     .kind = Kind::Calls,
     .summary = "A plain copy of pinned memory",
     .sources = {"plain.cu"},
     .placement = betweenDeviceAnd(Place::Pinned)},
    {.name = "tuned",
     .kind = Kind::Calls,
     .summary = "Pageable memory, staged through pinned chunks",
     .sources = {"gpu/cuda/staging.cpp", "gpu/cuda/staging.simd.cpp", "tuned.cu"},
     .placement = betweenDeviceAnd(Place::Host),
     .scratch = stagingArea},
});

}  // namespace
}  // namespace ws::transfer
