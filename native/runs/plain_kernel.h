#pragma once

#include "runs/run.h"

namespace ws {

// A __global__ function that takes the arguments of its problem's layout, on a GPU or the emulator.
std::unique_ptr<Run> makePlainKernelRun(Problem& problem, const RunSpec& spec);

}  // namespace ws
