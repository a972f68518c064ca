// Stands in for histogram.h in an exported program.
#pragma once

#include "generated/data.cuh"
#include "tuned/histogram/tiling.h"

namespace ws::histogram {

using Histogram = Data;

}  // namespace ws::histogram
