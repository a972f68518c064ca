// Philox has no state to share, so every core counts its own chunks of the stream.
#include <mutex>

#include "core/simd/dispatch.h"
#include "core/thread_pool.h"
#include "cpu/cpu_run.h"
#include "tuned/pi/pi.h"

namespace ws::pi {

WS_SIMD_FUNCTION(int64_t, countHits, uint64_t seed, Range samples)

namespace {

constexpr int64_t kSamplesPerChunk = int64_t{1} << 16;

void throwDarts(Pi& pi, Range samples) {
  std::mutex mutex;
  parallelChunks(samples, kSamplesPerChunk, [&](Range chunk) {
    const int64_t hits = countHits()(pi.seed, chunk);
    const std::lock_guard lock(mutex);
    pi.record({hits, chunk.size()});
  });
}

const Registered kVariant = cpuVariant<Pi>("cpu-tuned", &Pi::samples, throwDarts);

}  // namespace
}  // namespace ws::pi
