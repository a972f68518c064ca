#include "core/sparse_memory.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#endif

#include "core/error.h"

namespace ws {
namespace {

// Fresh pages, in place of those `at` an address if there is one.
std::byte* mapFresh(std::byte* at, size_t bytes) {
#ifdef _WIN32
  if (at) VirtualFree(at, bytes, MEM_DECOMMIT);
  void* pages = VirtualAlloc(at, bytes, at ? MEM_COMMIT : MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
#else
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (at ? MAP_FIXED : 0);
  void* pages = mmap(at, bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
  if (pages == MAP_FAILED) pages = nullptr;
#endif
  if (!pages) {
    throw Error(Fault::Memory, "The system refused " + std::to_string(bytes) + " bytes of memory");
  }
#ifdef MADV_NOHUGEPAGE
  // Or one cell in each of a block's rows would cost 2 MiB.
  madvise(pages, bytes, MADV_NOHUGEPAGE);
#endif
  return static_cast<std::byte*>(pages);
}

}  // namespace

SparseMemory::SparseMemory(size_t bytes) : bytes_(bytes), data_(mapFresh(nullptr, bytes)) {}

SparseMemory::~SparseMemory() {
#ifdef _WIN32
  VirtualFree(data_, 0, MEM_RELEASE);
#else
  munmap(data_, bytes_);
#endif
}

void SparseMemory::clear() { mapFresh(data_, bytes_); }

}  // namespace ws
