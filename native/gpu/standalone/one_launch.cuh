// Launches a plain kernel with the block and grid of the run.
#pragma once

#include "gpu/standalone/support.cuh"

namespace ws {

template <class Kernel, class... Args>
void launchGrid(Kernel kernel, int sharedBytes, Args... args) {
  kernel<<<dim3(run::gridX, run::gridY), dim3(run::blockX, run::blockY), sharedBytes>>>(args...);
  CHECK(cudaGetLastError());
}

}  // namespace ws
