#pragma once

#include <functional>

namespace ws::gpu {

// Evicts whatever the L2 cache holds, so that a sample starts with its data in device memory.
void flushL2();

// The GPU's milliseconds for the work that `enqueue` puts on the stream, without launch latency.
// The work must not block the host, and must have run before: loading a kernel waits for the GPU.
double timeOnDevice(const std::function<void()>& enqueue);

// The smallest step of the device-wide timer: 32 ns on some cards, 1 µs on others.
double timerStepNs();

}  // namespace ws::gpu
