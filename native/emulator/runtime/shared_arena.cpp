#include "emulator/runtime/shared_arena.h"

#ifndef _WIN32
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

#include <cstdio>

#include "core/error.h"

namespace ws::runtime {

#ifdef _WIN32

SharedArena::SharedArena() { throw Error(Fault::Unavailable, "Windows cannot run programs"); }
SharedArena::~SharedArena() = default;
void SharedArena::discard(int64_t, int64_t) {}

#else

namespace {

int namelessFile() {
#ifdef __linux__
  return memfd_create("warpscope", MFD_CLOEXEC | MFD_ALLOW_SEALING);
#else
  std::FILE* file = std::tmpfile();
  const int descriptor = file ? fcntl(fileno(file), F_DUPFD_CLOEXEC, 0) : -1;
  if (file) std::fclose(file);
  return descriptor;
#endif
}

}  // namespace

SharedArena::SharedArena() : descriptor_(namelessFile()) {
  void* pages = MAP_FAILED;
  if (ftruncate(descriptor_, kBytes) == 0)
    pages = mmap(nullptr, kBytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor_, 0);
  if (pages == MAP_FAILED) {
    close(descriptor_);
    throw Error(Fault::Unavailable, "The system refused the address space for a program's memory");
  }
  data_ = static_cast<std::byte*>(pages);
#ifdef __linux__
  // A program that shortened the file would crash this process.
  fcntl(descriptor_, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL);
#endif
}

SharedArena::~SharedArena() {
  munmap(data_, kBytes);
  close(descriptor_);
}

void SharedArena::discard([[maybe_unused]] int64_t offset, [[maybe_unused]] int64_t bytes) {
#if defined(__linux__)
  madvise(data_ + offset, bytes, MADV_REMOVE);
#elif defined(F_PUNCHHOLE)
  fpunchhole_t hole{0, 0, offset, bytes};
  fcntl(descriptor_, F_PUNCHHOLE, &hole);
#endif
}

#endif

}  // namespace ws::runtime
