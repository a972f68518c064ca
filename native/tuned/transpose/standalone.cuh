// Stands in for transpose.h in an exported program.
#pragma once

#include "generated/data.cuh"
#include "tuned/transpose/tiling.h"

namespace ws::transpose {

using Transpose = Data;

}  // namespace ws::transpose
