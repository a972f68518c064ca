#pragma once

#include <cstdint>

#include "core/range.h"
#include "core/sparse_memory.h"

namespace ws::runtime {

// Which bytes of a buffer have been given a value. See emulator::Lasting::written.
class WrittenBytes {
 public:
  explicit WrittenBytes(int64_t bytes) : words_(static_cast<size_t>(bytes / 4 + 1)) {}

  uint8_t* words() const { return reinterpret_cast<uint8_t*>(words_.data()); }
  bool has(int64_t byte) const { return words()[byte / 4] >> byte % 4 & 1; }

  void set(int64_t byte, bool isWritten);
  void setAll(Range bytes);
  // Both answer with the range's end if there is no such byte.
  int64_t firstMissing(Range bytes) const { return firstWhere(bytes, false); }
  int64_t firstWritten(Range bytes) const { return firstWhere(bytes, true); }

 private:
  int64_t firstWhere(Range bytes, bool isWritten) const;

  SparseMemory words_;
};

}  // namespace ws::runtime
