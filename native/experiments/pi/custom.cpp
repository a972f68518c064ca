// The arguments of a user's own kernel, as template.cuh declares them.
#include "experiments/pi/pi.h"
#include "harness/custom_kernel.h"

namespace ws::pi {
namespace {

const Registered kVariant = customKernel<Pi>([](Pi& pi) {
  static_assert(kHits == 0);
  return KernelArguments{byValue(pi.seed), byValue(pi.samples),
                         pointerTo("hits", pi.counters, sizeof(int64_t))};
});

}  // namespace
}  // namespace ws::pi
