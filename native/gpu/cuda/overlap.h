#pragma once

#include <functional>

#include "runs/chunks.h"
#include "runs/run.h"

namespace ws::gpu {

// Puts a chunk's launches on stream().
using ChunkWork = std::function<void(const Chunk&)>;

// One pass from the arrays' pinned copies to the device and back. It waits until all is done.
void overlap(Problem& problem, const std::vector<Chunk>& chunks, const ChunkWork& work);
// The same, noting when each step starts and ends, which slows it a little.
std::vector<Span> traceOverlap(Problem& problem, const std::vector<Chunk>& chunks,
                               const ChunkWork& work);

}  // namespace ws::gpu
