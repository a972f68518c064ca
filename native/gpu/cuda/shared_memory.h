#pragma once

#include <cstdint>

namespace ws::gpu {

// Nothing clears shared memory between kernels, so a block finds there what the last one left.
// This leaves one byte all over it, on every SM.
void fillSharedMemory(uint8_t byte);

}  // namespace ws::gpu
