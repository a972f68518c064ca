#pragma once

#include "core/params.h"

namespace ws::matmul {

// The grid has a block for each tile of C, once for each part of k, one part below the other.
Geometry tunedLaunch(const Params& params, int sms);
// A row of the grid is one part of k. The kernel itself chooses the order of its tiles.
Geometry tensorLaunch(const Params& params, int sms);

}  // namespace ws::matmul
