// The machine runs a kernel, and knows of no analysis. These are the events that they hear of.
#pragma once

#include <span>

#include "emulator/machine/device.h"

namespace ws::emulator {

// Lanes that have made an access, all within one region.
struct MemoryEvent : Step {
  Access access;
  const Region& region;
  // From the region's start, or from that of the lane's stack. An idle lane has an active one's.
  const int64_t* offsets;
  // Of each lane.
  int bytes;
  // The lanes whose words no block on another core can be touching.
  Mask alone = kAllLanes;
  // Those whose store has left memory as it was.
  Mask unchanged = 0;

  Location locationOf(int lane) const {
    return {region.space, region.name, offsets[lane], bytes, region.bytes};
  }
};

// Lanes that have done a collective instruction together, perhaps at several places in the code.
struct Exchange {
  std::span<const Step> parties;
  Mask present = 0;
  // Each lane's mask.
  std::array<Mask, kLanes> members{};
  // For a shuffle, the lane that each has read.
  std::array<int, kLanes> from{};
};

class Observer {
 public:
  virtual ~Observer() = default;

  virtual void startBlock() {}
  virtual void enterFunction(Warp&, Frame&) {}
  // Lanes have run straight through the instructions from `first` to before `end`.
  virtual void ran(uint32_t /*first*/, uint32_t /*end*/, Mask) {}
  // Only in a frame that has watched slots: all lanes that come to a guard, and those that pass it.
  virtual void testGuard(const Step&) {}
  virtual void startInstruction(const Step&) {}

  virtual void branch(const Step&, Mask /*taken*/) {}
  virtual void access(const MemoryEvent&) {}
  virtual void exchange(const Exchange&) {}
  virtual void fence(const Step&) {}
  // All threads of the block that have not ended are past a barrier.
  virtual void barrier() {}
};

}  // namespace ws::emulator
