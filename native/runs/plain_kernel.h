#pragma once

#include "runs/run.h"

namespace ws {

// A __global__ function that takes the arguments of its problem's layout, on a GPU or the emulator.
std::unique_ptr<Run> makePlainKernelRun(Problem& problem, const RunSpec& spec);

// A kernel's __constant__ array of this name holds as much of the input as fits in it.
inline std::string constantNameOf(const ArrayLayout& input) { return "constant_" + input.name; }

}  // namespace ws
