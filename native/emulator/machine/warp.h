// A warp's state. Lanes that have parted are on paths of their own, and each call has a frame.
#pragma once

#include <memory>
#include <vector>

#include "emulator/machine/lanes.h"
#include "emulator/machine/program.h"

namespace ws::emulator {

// Stands for the chain of calls that led to a function. The kernel itself has 0.
using ContextId = uint16_t;

// A function's registers and constants.
class Slots {
 public:
  explicit Slots(Slot count = 0) : lanes_(count) {}

  bool empty() const { return lanes_.empty(); }
  template <class T = void>
  T* at(Slot slot) {
    return reinterpret_cast<T*>(lanes_.data() + slot);
  }

 private:
  struct alignas(64) NarrowLanes {
    std::byte bytes[kSlotBytes];
  };
  std::vector<NarrowLanes> lanes_;
};

struct Frame {
  int function = 0;
  Frame* caller = nullptr;
  // The caller's instruction.
  uint32_t call = 0;
  int depth = 0;
  ContextId context = 0;
  // Those that are in this call, or in one that it has made.
  Mask lanes = 0;
  // Its part of each thread's stack.
  int64_t stackStart = 0, stackEnd = 0;
  Slots values;

  // While this is above 0, observers hear of each instruction before it runs.
  int watchedSlots = 0;
  // For the analysis of unwritten values: each slot's unwritten bits, and where they came from.
  Slots unwrittenBits;
  std::vector<uint16_t> origins;
};

struct Path {
  enum class State : uint8_t { Ready, Yielded, AtBarrier, AtCollective };

  Frame* frame;
  // A path that waits is still at the instruction that it waits in.
  uint32_t next;
  Mask lanes;
  State state = State::Ready;
  // The branch that it last took, which for a `return` is that statement.
  PlaceId lastJump = 0;
};

struct Warp {
  int index = 0;
  // The lanes whose threads exist, and have not ended.
  Mask live = 0;
  std::vector<Path> paths;
  // Lane i's stack starts at byte i × stackBytes.
  std::vector<std::byte> stacks;
  int64_t stackBytes = 0;
  // What clock() reads: the instructions so far.
  uint64_t ticks = 0;
  // Turns of polling loops: in all, and since the warp last changed memory.
  uint32_t polls = 0, idlePolls = 0;

  int threadOf(int lane) const { return index * kLanes + lane; }
};

// Some lanes at one instruction.
struct Step {
  Warp& warp;
  Frame& frame;
  const Instruction& instruction;
  Mask lanes;

  template <class T = void>
  T* operand(int index) const {
    return frame.values.at<T>(instruction.slots[index]);
  }
  uint64_t get(int index, int lane) const {
    return laneOf(operand(index), instruction.isWide(index), lane);
  }
  void set(int index, int lane, uint64_t value) const {
    setLane(operand(index), instruction.isWide(index), lane, value);
  }
};

}  // namespace ws::emulator
