// What the blocks of a launch share.
#pragma once

#include <map>
#include <mutex>

#include "core/memory.h"
#include "emulator/emulation.h"
#include "emulator/machine/addresses.h"
#include "emulator/machine/ownership.h"
#include "emulator/machine/warp.h"

namespace ws::emulator {

// Whether the words of a region need owners (ownership.h) and stamps (analyses/races.h). Those of a
// buffer that is only read do not, and its first access tells which kind it is likely to be.
enum class Tracking : uint8_t { Off, Undecided, On };

// Thrown before a write to a region whose reads have not been tracked.
struct WrittenAfterReads {
  size_t region;
};

// A buffer or a variable. See addresses.h.
struct Region {
  size_t index = 0;
  uint64_t start = 0;
  Space space = Space::Nowhere;
  std::string name;
  std::byte* data = nullptr;
  int64_t bytes = 0;
  // For global memory. A variable of the module is a Scratch that starts written.
  Buffer::Use use = Buffer::Use::Input;
  bool startsUnwritten = false;
  Lasting lasting{};
  // What this block has seen of Device::tracking.
  Tracking tracking = Tracking::Off;

  int64_t bytesFor(const Frame& frame) const {
    return space == Space::Local ? frame.stackEnd : bytes;
  }
  bool isWritableGlobal() const { return space == Space::Global && use != Buffer::Use::Input; }
};

class Device {
 public:
  // `inOrder`: the blocks run on one core, and so may affect each other.
  Device(const Program& loaded, const Launch& launched, bool inOrder);

  // The index of the region that an address is in or near. Region 0 is nowhere.
  size_t regionAt(uint64_t address) const {
    const size_t index = regionOf(address);
    if (index - kFirstBuffer < kMostBuffers && !lastingStarts_.empty()) return lastingAt(address);
    return index < firstLasting_ ? regions[index].index : 0;
  }

  // Blocks are known by their ordinals: their places among those that are to run.
  int64_t blockOf(uint32_t ordinal) const;
  bool isAnalysed(uint32_t ordinal) const;
  Triple blockIndexOf(uint32_t ordinal) const;
  Triple threadIndexOf(int thread) const;

  // Any thread may call these.
  int lineInKernel(PlaceId place, ContextId context) const;
  ContextId contextOfCall(ContextId caller, PlaceId place);
  Actor actor(uint32_t ordinal, int thread, PlaceId place, ContextId context, Access access) const;

  const Program& program;
  const Launch& launch;
  const bool isSerial;
  const int threads;
  // Shared memory and stacks are each block's own, and have no data here.
  std::vector<Region> regions;
  // For each region.
  std::vector<Ownership> ownership;
  std::vector<std::atomic<Tracking>> tracking;
  // Tells the blocks that are running that their work will be thrown away.
  std::atomic<bool> abandoned{false};

 private:
  struct Context {
    ContextId caller;
    PlaceId place;
  };

  Region& addRegion(size_t index, Space space, const std::string& name, int64_t bytes);
  std::byte* allocated(int64_t bytes);
  size_t lastingAt(uint64_t address) const;

  // A whole program's buffers come after the variables. Each starts here, with its margin.
  const size_t firstLasting_ = kFirstVariable + program.variables.size();
  std::vector<uint64_t> lastingStarts_;

  std::vector<Allocation> memory_;
  mutable std::mutex mutex_;
  std::vector<Context> contexts_{{0, 0}};
  std::map<std::pair<ContextId, PlaceId>, ContextId> contextIds_;
};

}  // namespace ws::emulator
