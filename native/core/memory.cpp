#include "core/memory.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#endif

#include <cstdlib>
#include <cstring>
#include <string>

#include "core/error.h"
#include "core/gpu.h"
#include "core/thread_pool.h"

namespace ws {
namespace {

constexpr int64_t kChunkBytes = int64_t{2} << 20;

// Electron's allocator ends the process on a malloc of 2 GiB, so pages come straight from the
// system.
std::byte* mapPages(size_t bytes) {
#if defined(__SANITIZE_ADDRESS__)
  void* pages = std::calloc(bytes, 1);  // AddressSanitizer watches only the heap.
#elif defined(_WIN32)
  void* pages = VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
#else
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) pages = nullptr;
#endif
  if (!pages) {
    throw Error(Fault::Memory, "The system refused " + std::to_string(bytes) + " bytes of memory");
  }
#ifdef MADV_HUGEPAGE
  madvise(pages, bytes, MADV_HUGEPAGE);
#endif
  return static_cast<std::byte*>(pages);
}

void unmapPages(std::byte* pages, [[maybe_unused]] size_t bytes) {
#if defined(__SANITIZE_ADDRESS__)
  std::free(pages);
#elif defined(_WIN32)
  VirtualFree(pages, 0, MEM_RELEASE);
#else
  munmap(pages, bytes);
#endif
}

}  // namespace

void Release::operator()(std::byte* data) const noexcept {
  if (place == Place::Host) return unmapPages(data, bytes);
  gpu::release(place, data, bytes);
}

Allocation allocate(Place place, size_t bytes) {
  return {place == Place::Host ? mapPages(bytes) : gpu::allocate(place, bytes), {place, bytes}};
}

void fillBytes(Place place, std::byte* data, uint8_t value, size_t bytes) {
  if (place == Place::Device) return gpu::fill(data, value, bytes);
  parallelChunks({0, static_cast<int64_t>(bytes)}, kChunkBytes, [=](Range chunk) {
    std::memset(data + chunk.begin, value, static_cast<size_t>(chunk.size()));
  });
}

void copyBytes(Place to, std::byte* target, Place from, const std::byte* source, size_t bytes) {
  if (to == Place::Device || from == Place::Device) return gpu::copy(target, source, bytes);
  parallelChunks({0, static_cast<int64_t>(bytes)}, kChunkBytes, [=](Range chunk) {
    std::memcpy(target + chunk.begin, source + chunk.begin, static_cast<size_t>(chunk.size()));
  });
}

}  // namespace ws
