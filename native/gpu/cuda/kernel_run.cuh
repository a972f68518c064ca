#pragma once

#include "checking/matrix_problem.h"
#include "gpu/cuda/launcher.cuh"
#include "gpu/cuda/tuned_run.h"

namespace ws {

template <class P, class Launch>
std::unique_ptr<Run> makeKernelRun(P& problem, const RunSpec& spec, Launch launch) {
  return std::make_unique<TunedRun>(problem, spec, [&problem, launch](const LaunchOrder& order) {
    if constexpr (std::is_base_of_v<MatrixProblem, P>) {
      if (order.traced()) {
        Launcher<true> tracing(order);
        return launch(tracing, problem);
      }
    }
    Launcher<false> plain(order);
    launch(plain, problem);
  });
}

// Registers a kernel whose launch shape comes from its row in the variant table.
// `launch(on, problem)` names the kernel and its arguments through the launcher `on`.
template <class P, class Launch>
Registered fixedKernel(const std::string& name, Launch launch) {
  return implement<P>(
      name, [=](P& problem, const RunSpec& spec) { return makeKernelRun(problem, spec, launch); });
}

}  // namespace ws
