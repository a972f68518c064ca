// gpu.h in a build without CUDA.
#include "core/error.h"
#include "core/gpu.h"

namespace ws::gpu {
namespace {

[[noreturn]] void absent() { throw Error(Fault::Unavailable, "This build has no CUDA support"); }

}  // namespace

CudaFacts describe() { return {}; }
void select(int) { absent(); }
int64_t freeBytes() { absent(); }
std::optional<uint64_t> throttleReasons() { absent(); }
std::byte* allocate(Place, size_t) { absent(); }
void release(Place, std::byte*, size_t) noexcept {}
void fill(std::byte*, uint8_t, size_t) { absent(); }
void copy(std::byte*, const std::byte*, size_t) { absent(); }
uint64_t fingerprint(const uint32_t*, int64_t) { absent(); }

}  // namespace ws::gpu
