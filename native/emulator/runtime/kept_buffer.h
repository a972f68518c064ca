#pragma once

#include <vector>

#include "core/memory.h"
#include "emulator/runtime/program_memory.h"

namespace ws::runtime {

// Cells that lie `rowBytes` apart down, and `colBytes` across.
struct Lattice {
  int64_t offset, rowBytes, colBytes;
  int64_t height, width;
  int64_t cellBytes;
};

// A cell beyond the buffer's end is zero and unwritten.
struct Cells {
  std::vector<uint8_t> bytes;
  std::vector<uint8_t> isUnwritten;
};

Cells sample(const ProgramBuffer& buffer, const Lattice& lattice);

// A buffer as it was at one moment, for its heatmap.
class KeptBuffer {
 public:
  explicit KeptBuffer(const ProgramBuffer& buffer);

  const ProgramBuffer& copy() const { return copy_; }

 private:
  Allocation data_;
  ProgramBuffer copy_;
};

}  // namespace ws::runtime
