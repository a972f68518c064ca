// The buffers of a whole program. The caller chooses their places, and checks every range.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "emulator/runtime/shared_arena.h"
#include "emulator/runtime/written_bytes.h"

namespace ws::runtime {

struct BufferPlace {
  // As kernels see it. See emulator::Lasting.
  uint64_t address;
  int64_t margin;
  // In the arena, at the start of a page.
  int64_t offset;
  int64_t bytes;
  bool isConstant;
  // Which of its bytes have values is known only where the host cannot write by itself.
  bool startsUnwritten;
};

struct ProgramBuffer : BufferPlace {
  std::byte* data;
  std::unique_ptr<WrittenBytes> written;
};

// One end of a copy: rows that start `pitch` bytes apart, from `offset` in a buffer.
struct Rows {
  uint64_t buffer;
  int64_t offset;
  int64_t pitch;
};

// An end that is absent is in the program's own memory, and the program moves those bytes itself.
struct Transfer {
  std::optional<Rows> to, from;
  std::optional<uint8_t> fill;
  int64_t width, rows;
};

// Bytes of a copy's source that had no value, counted from the start of their row.
struct Gap {
  int64_t row;
  Range bytes;
};

class ProgramMemory {
 public:
  int descriptor() const { return arena_.descriptor(); }
  // By their addresses.
  const std::map<uint64_t, ProgramBuffer>& buffers() const { return buffers_; }
  const ProgramBuffer& at(uint64_t address) const;

  void allocate(const BufferPlace& place);
  void release(uint64_t address);
  // Answers with the first few thousand gaps.
  std::vector<Gap> transfer(const Transfer& order);

 private:
  SharedArena arena_;
  std::map<uint64_t, ProgramBuffer> buffers_;
};

}  // namespace ws::runtime
