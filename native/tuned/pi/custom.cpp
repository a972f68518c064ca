// The arguments of a user's own kernel, as template.cuh declares them.
#include "runs/custom_kernel.h"
#include "tuned/pi/pi.h"

namespace ws::pi {
namespace {

const Registered kVariant = customKernel<Pi>([](Pi& pi) {
  static_assert(kHits == 0);
  return KernelArguments{byValue(pi.seed), byValue(pi.samples),
                         pointerTo("hits", pi.counters, sizeof(int64_t))};
});

}  // namespace
}  // namespace ws::pi
