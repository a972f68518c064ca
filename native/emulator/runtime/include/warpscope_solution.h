// Calls a problem's `solve` on the emulator. on_gpu has a header of the same name for nvcc.
#pragma once

#include "cuda_runtime.h"
#include "warpscope_host/solution_arguments.h"

namespace warpscope {

inline int runSolution(Solve solve) {
  Argument arguments[kMostArguments];
  call("beginSolution", arguments);
  solve(arguments);
  call("endSolution");
  return 0;
}

}  // namespace warpscope
