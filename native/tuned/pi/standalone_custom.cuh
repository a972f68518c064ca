// The arguments of a user's own kernel, as template.cuh declares them.
#pragma once

#include "gpu/standalone/own_kernel.cuh"
#include "tuned/pi/standalone.cuh"

namespace ws::pi {

// The kernel does not count its draws, so it is taken to make those that were asked for.
struct AllDrawn : Pi {
  AllDrawn() { counters.upload<long long>({0, samples}); }
};

template <auto kKernel, int kSharedBytes>
void launch(Launcher& on, AllDrawn& pi) {
  launchOwn(kKernel, kSharedBytes, pi.seed, pi.samples,
            output<unsigned long long>(on, pi.counters) + kHits);
}

}  // namespace ws::pi
