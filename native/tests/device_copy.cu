// The benchmark's yardstick for a kernel that moves each byte once. To transpose a single row is to
// copy it, so even this is verified before it is timed.
#include "gpu/cuda/gpu_run.h"
#include "tuned/transpose/transpose.h"

namespace ws::transpose {
namespace {

void copyAll(Transpose& transpose, Place place, Range) {
  WS_CUDA(cudaMemcpyAsync(transpose.out.at(place), transpose.in.at(place), transpose.in.bytes(),
                          cudaMemcpyDeviceToDevice, gpu::stream()));
}

const Registered kRow = registerExtraVariant(
    "transpose",
    {.name = "device-copy", .kind = Kind::Calls, .summary = "cudaMemcpy", .sources = {}});
const Registered kVariant = libraryVariant<Transpose>(
    "device-copy", [](Transpose&) { return int64_t{1}; }, copyAll);

}  // namespace
}  // namespace ws::transpose
