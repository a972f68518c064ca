// Follows, bit by bit, the values that nobody has written: in registers, stacks, shared memory and
// outputs, and what a shuffle takes from a lane that is absent. They may be copied freely. They are
// a fault when they decide a branch or an address, or reach an output.
//
// A register and a word each remember one origin, so of two such reads that meet, one is named.
#pragma once

#include <list>

#include "core/sparse_memory.h"
#include "emulator/machine/block.h"
#include "emulator/machine/moves.h"

namespace ws::emulator {

// For each region that can hold unwritten values, a bit for each byte that has a written one.
struct GlobalWritten {
  explicit GlobalWritten(const Device& device);

  std::vector<uint8_t*> bytes;

 private:
  // Of the buffers that bring none.
  std::list<SparseMemory> own_;
};

class UnwrittenTracker : public Observer {
 public:
  UnwrittenTracker(Block& block, GlobalWritten& global);

  void startBlock() override;
  void enterFunction(Warp& warp, Frame& frame) override;
  void testGuard(const Step& step) override;
  void startInstruction(const Step& step) override;
  void access(const MemoryEvent& event) override;
  void exchange(const Exchange& event) override;

  // A block that is not analysed has read a cell of an output that nobody had written.
  bool missesReadOfOutput = false;

 private:
  // A slot's origin is one of these, or an index into `origins_`.
  using OriginId = uint16_t;
  static constexpr OriginId kWritten = 0;
  static constexpr OriginId kNotYetRead = 1;

  // The read that brought unwritten bits into a register.
  struct Origin {
    PlaceId place;
    Fault fault;
    // It only names a struct. The read is the first use that is no copy.
    bool isDeclaration = false;
  };

  // A mask of unwritten bits for each byte, and an origin for each word.
  struct Memory {
    std::vector<std::byte> bits;
    std::vector<OriginId> origins;
    // Of a stack.
    int64_t laneBytes = 0;
    // Of shared memory: the bytes that have an unwritten bit.
    int64_t unwrittenBytes = 0;
  };

  // unwritten.cpp
  static uint64_t bitsOf(const Step& step, int operand, int lane);
  static OriginId originOf(const Step& step, int operand);
  void setResult(const Step& step, int operand, const LaneValues& bits, OriginId origin);
  void clearResults(const Step& step);
  void compute(const Step& step);
  template <class Describe>
  OriginId originAt(const Step& step, Describe describe);
  OriginId originOfRead(const Step& step, Slot slot);
  OriginId originOfDeclaration(const std::string& name);
  void checkSlot(const Step& step, Slot slot, int bits, const char* use);
  void report(const Step& step, Mask lanes, OriginId origin, const char* use);

  // unwritten_memory.cpp
  OriginId originOfLoad(const MemoryEvent& event, int lane);
  void enterStack(const Warp& warp, const Frame& frame);
  void accessGlobal(const MemoryEvent& event);
  bool accessWholeWords(const MemoryEvent& event);
  void load(const MemoryEvent& event, Memory& memory);
  void store(const MemoryEvent& event, Memory& memory);

  Block& block_;
  GlobalWritten& global_;
  std::vector<Origin> origins_;
  std::map<std::pair<PlaceId, ContextId>, OriginId> originIds_;
  std::map<std::string, OriginId> declarationIds_;
  // By region, and by warp.
  std::vector<Memory> shared_, stacks_;
};

template <class Describe>
UnwrittenTracker::OriginId UnwrittenTracker::originAt(const Step& step, Describe describe) {
  const auto last = static_cast<OriginId>(origins_.size() - 1);
  if (last == OriginId(~0)) return last;
  const auto [found, isNew] =
      originIds_.try_emplace({step.instruction.place, step.frame.context}, OriginId(last + 1));
  if (isNew) origins_.push_back({step.instruction.place, describe()});
  return found->second;
}

}  // namespace ws::emulator
