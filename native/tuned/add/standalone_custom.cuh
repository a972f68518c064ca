// The arguments of a user's own kernel, as template.cuh declares them.
#pragma once

#include "gpu/standalone/own_kernel.cuh"
#include "tuned/add/standalone.cuh"

namespace ws::add {

template <auto kKernel, int kSharedBytes>
void launch(Launcher& on, Add& add) {
  launchOwn(kKernel, kSharedBytes, input<Add::Cell>(on, add.a), input<Add::Cell>(on, add.b),
            output<Add::Cell>(on, add.output), int(add.rows), int(add.cols));
}

}  // namespace ws::add
