// Unified-memory traffic from CUPTI, NVIDIA's profiling library, where it loads.
#pragma once

#include <functional>

#include "core/gpu.h"
#include "runs/run.h"

namespace ws::cupti {

gpu::LibraryFacts describe();

// Must come before the first managed allocation, or CUPTI never reports anything.
void prepare();

// If CUPTI is there, runs `work` and returns the migrations and page faults that it saw.
std::optional<Migration> watchMigration(const std::function<void()>& work);

// Only for that work to call: waits until CUPTI has read the records so far.
void catchUp();

}  // namespace ws::cupti
