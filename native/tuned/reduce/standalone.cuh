// Stands in for reduce.h in an exported program.
#pragma once

#include "generated/data.cuh"
#include "tuned/reduce/tiling.h"

namespace ws::reduce {

using Reduce = Data;

}  // namespace ws::reduce
