#pragma once

#include <cstddef>
#include <cstdint>

namespace ws::runtime {

// A file in memory that holds all of a program's CUDA buffers. The program maps it too, so what is
// in it may change at any moment. It takes room only where it has been touched.
class SharedArena {
 public:
  // library/channel.h has the same number.
  static constexpr int64_t kBytes = int64_t{1} << 40;

  // Throws an Error with Fault::Unavailable on Windows.
  SharedArena();
  SharedArena(const SharedArena&) = delete;
  ~SharedArena();

  int descriptor() const { return descriptor_; }
  std::byte* data() const { return data_; }
  // Gives whole pages back to the system.
  void discard(int64_t offset, int64_t bytes);

 private:
  int descriptor_ = -1;
  std::byte* data_ = nullptr;
};

}  // namespace ws::runtime
