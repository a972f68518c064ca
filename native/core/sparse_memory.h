#pragma once

#include <cstddef>

namespace ws {

// Zeroed host memory that may be larger than the machine's, as long as little of it is touched.
class SparseMemory {
 public:
  explicit SparseMemory(size_t bytes);
  SparseMemory(const SparseMemory&) = delete;
  ~SparseMemory();

  std::byte* data() const { return data_; }
  // Zeroes it again, at the same address, by giving its pages back.
  void clear();

 private:
  size_t bytes_;
  std::byte* data_;
};

}  // namespace ws
