// The arguments of a user's own kernel, as template.cuh declares them.
#pragma once

#include "gpu/standalone/own_kernel.cuh"
#include "tuned/matmul/standalone.cuh"

namespace ws::matmul {

template <auto kKernel, int kSharedBytes>
void launch(Launcher& on, Matmul& matmul) {
  launchOwn(kKernel, kSharedBytes, input<float>(on, matmul.a), input<float>(on, matmul.b),
            output<float>(on, matmul.output), int(matmul.m), int(matmul.n), int(matmul.k));
}

}  // namespace ws::matmul
