#include "runs/custom_kernel.h"

#include "emulator/emulated_run.h"

#ifdef WS_WITH_CUDA
#include "gpu/cuda/custom_run.h"
#endif

namespace ws {

std::unique_ptr<Run> makeCustomRun(Problem& problem, const RunSpec& spec,
                                   KernelArguments arguments) {
#ifdef WS_WITH_CUDA
  if (spec.target == Target::Gpu)
    return std::make_unique<CustomRun>(problem, spec, std::move(arguments));
#endif
  return std::make_unique<EmulatedRun>(problem, spec, std::move(arguments));
}

}  // namespace ws
