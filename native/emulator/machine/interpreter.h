#pragma once

#include "core/simd/dispatch.h"
#include "emulator/machine/block.h"

namespace ws::emulator {

// Runs a warp's path until it waits, parts, calls or returns, or until it comes to `stopAt`, where
// another may be further behind.
WS_SIMD_FUNCTION(void, runPath, Block& block, Warp& warp, size_t path, uint32_t stopAt)

}  // namespace ws::emulator
