// Stands in for stencil.h in an exported program.
#pragma once

#include "generated/data.cuh"
#include "tuned/stencil/tiling.h"

namespace ws::stencil {

using Stencil = Data;

}  // namespace ws::stencil
