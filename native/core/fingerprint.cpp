#include "core/fingerprint.h"

#include <atomic>

#include "core/gpu.h"
#include "core/thread_pool.h"

namespace ws {

uint64_t fingerprintOf(Place place, const std::byte* data, size_t bytes) {
  const auto* words = reinterpret_cast<const uint32_t*>(data);
  const auto count = static_cast<int64_t>(bytes / sizeof *words);
  std::atomic<uint64_t> total = 0;
  if (const size_t odd = bytes % sizeof *words) {
    uint32_t last = 0;
    copyBytes(Place::Host, reinterpret_cast<std::byte*>(&last), place, data + bytes - odd, odd);
    total = fingerprintTerm(last, static_cast<uint32_t>(count));
  }
  if (count == 0) return total;
  if (place == Place::Device) return total + gpu::fingerprint(words, count);

  parallelChunks({0, count}, int64_t{1} << 19, [&](Range chunk) {
    uint64_t sum = 0;
    auto index = static_cast<uint32_t>(chunk.begin);
    for (int64_t i = chunk.begin; i < chunk.end; ++i) sum += fingerprintTerm(words[i], index++);
    total += sum;
  });
  return total;
}

}  // namespace ws
