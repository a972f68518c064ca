// The arguments of a user's own kernel, as template.cuh declares them.
#pragma once

#include "gpu/standalone/own_kernel.cuh"
#include "tuned/fill/standalone.cuh"

namespace ws::fill {

template <auto kKernel, int kSharedBytes>
void launch(Launcher& on, Fill& fill) {
  launchOwn(kKernel, kSharedBytes, output<int>(on, fill.output), int(fill.rows), int(fill.cols),
            fill.value);
}

}  // namespace ws::fill
