// Registers a kernel that has one body for the GPU and for the replay. A file that includes this
// is compiled by nvcc where there is one, and as plain C++ where there is not.
#pragma once

#include "gpu/kernel/replay.h"
#include "runs/registry.h"

#ifdef __CUDACC__
#include "gpu/cuda/kernel_run.cuh"
#endif

namespace ws {

// `launch(on, problem)` names the body and its arguments through the launcher `on`.
template <class P, class Launch>
Registered simpleKernel(const std::string& name, Launch launch) {
  return implement<P>(name, [=](P& problem, const RunSpec& spec) -> std::unique_ptr<Run> {
#ifdef __CUDACC__
    if (spec.target == Target::Gpu) return makeKernelRun(problem, spec, launch);
#endif
    const auto replay = [&problem, launch](Replayer& on) { launch(on, problem); };
    return std::make_unique<ReplayRun>(problem, spec, replay);
  });
}

}  // namespace ws
