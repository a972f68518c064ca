// Stands in for scan.h in an exported program.
#pragma once

#include "generated/data.cuh"
#include "tuned/scan/tiling.h"

namespace ws::scan {

struct Scan : Data {
  Buffer notices{noticeBytes(n), 0};
};

}  // namespace ws::scan
