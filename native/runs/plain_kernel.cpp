#include "runs/plain_kernel.h"

#include "emulator/emulated_run.h"

#ifdef WS_WITH_CUDA
#include "gpu/cuda/plain_kernel_run.h"
#endif

namespace ws {

std::unique_ptr<Run> makePlainKernelRun(Problem& problem, const RunSpec& spec) {
#ifdef WS_WITH_CUDA
  if (spec.target == Target::Gpu) return std::make_unique<PlainKernelRun>(problem, spec);
#endif
  return std::make_unique<EmulatedRun>(problem, spec);
}

}  // namespace ws
