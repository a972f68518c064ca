// Runs one block at a time, a warp at a time. Its methods are in a file for each job.
#pragma once

#include "core/stopwatch.h"
#include "emulator/machine/fault_log.h"
#include "emulator/machine/observer.h"
#include "emulator/machine/shortcuts.h"

namespace ws::emulator {

// Thrown once the fault that ends the launch is in the log.
struct LaunchEnded {
  FaultKind kind;
};

class Block {
 public:
  explicit Block(Device& shared);

  // block.cpp
  // An observer hears of the analysed blocks. With `ofAllBlocks`, it also hears of the others'
  // synchronisation, and of their accesses to global memory that can be written.
  void subscribe(Observer& observer, bool ofAllBlocks);
  void start(uint32_t ordinal);
  // Returns false if its threads are waiting for another block. It may then be run again.
  bool run();
  // How often in a row run() has changed nothing, if it could be waiting for another block.
  int fruitlessRuns() const { return usesGlobalSignals_ ? fruitlessRuns_ : 0; }
  // Ends its threads where they wait.
  void giveUp();
  // The time that it has spent waiting for a block that has now ended is not held against it.
  void restartClock();

  uint32_t ordinal() const { return ordinal_; }
  bool isAnalysed() const { return isAnalysed_; }
  const std::vector<Region>& regions() const { return regions_; }
  Actor actorOf(const Step& step, int lane, Access access = Access::None) const;
  // By which branch threads had ended when the others last passed a barrier, if any had.
  std::optional<PlaceId> earlyExit() const { return earlyExit_; }

  Device& device;
  FaultLog faults;
  // By ordinal.
  std::map<uint32_t, std::string> printed;

 private:
  template <class Level>
  friend class Interpreter;

  enum class WarpStop { Ended, AtBarrier, Polling };

  template <class... Parameters, class... Args>
  void notify(void (Observer::*event)(Parameters...), Args&&... args) {
    for (Observer* observer : *listening_) (observer->*event)(args...);
  }
  Step stepOf(Warp& warp, const Path& path) const {
    return {warp, *path.frame, device.program.instructions[path.next], path.lanes};
  }
  [[noreturn]] void endLaunch(const Step& step, FaultKind kind, const std::string& detail = "");
  uint64_t steps() const;
  void checkTime(const Step& step);
  void checkDivisor(const Step& step);

  // paths.cpp
  WarpStop runWarp(Warp& warp);
  void interruptPath(const Step& step, size_t index);
  void endThreads(Warp& warp, Path& path);

  // memory.cpp
  Region& regionAt(uint64_t address) { return regions_[device.regionAt(address)]; }
  bool isWatchingLoads(const Region& region) const {
    return isAnalysed_ ? region.space != Space::Constant : region.tracking != Tracking::Off;
  }
  Region& locate(const Step& step, Mask lanes, int64_t* offsets);
  void accessInParts(const Step& step);
  void carryOut(const Step& step, Region& region, const int64_t* offsets);
  void decideTracking(Region& region, Access access);
  Mask keepSoundLanes(const Step& step, const Region& region, int64_t* offsets, Mask& left);
  void claimWords(MemoryEvent& event);
  void write(MemoryEvent& event, std::byte* data, int64_t laneBytes);
  std::optional<uint8_t> byteAt(const Step& step, int lane, uint64_t address);

  // calls.cpp
  Frame& enter(Warp& warp, int function, Mask lanes, const Step* call);
  void fillPreset(const Preset& preset, Warp& warp, Frame& frame, const Step* call);
  void call(Warp& warp, size_t index);
  void callBuiltin(const Step& step, const Function& function);
  void leave(Frame& frame, Mask lanes);

  // collectives.cpp
  bool hasAllMembers(const Step& step, Mask present) const;
  void exchange(std::span<const Step> parties);
  bool resumeCollective(Warp& warp, bool isStuck);
  void releaseBarrier();

  std::vector<Observer*> ofAnalysed_, ofAll_;
  const std::vector<Observer*>* listening_ = &ofAll_;
  std::vector<Region> regions_;
  std::vector<std::vector<std::byte>> sharedMemory_;
  std::vector<Warp> warps_;
  // For the blocks that are not analysed, and for those that are.
  std::array<std::vector<Shortcut>, 2> shortcuts_;
  // threadIdx along x, y and z, for each thread.
  std::array<std::vector<uint32_t>, 3> threadIndices_;

  std::vector<std::unique_ptr<Frame>> frames_;
  // For each function.
  std::vector<std::vector<Frame*>> spareFrames_;
  int64_t frameBytesInUse_ = 0;
  std::map<std::pair<ContextId, PlaceId>, ContextId> contexts_;

  uint32_t ordinal_ = 0;
  Triple blockIndex_{};
  bool isAnalysed_ = false;
  std::optional<PlaceId> firstExit_, earlyExit_;
  // Grows whenever something happens that another thread could be waiting for.
  uint64_t progress_ = 0;
  int fruitlessRuns_ = 0;
  bool usesGlobalSignals_ = false;
  size_t printedBytes_ = 0;
  Stopwatch running_;
  uint64_t stepsBeforeClock_ = 0;
  int untilTimeCheck_ = 0;
};

// The region of the first of `lanes`, and each lane's offset from its start. The others get the
// first one's. It is here so that it is compiled for each instruction set.
inline Region& Block::locate(const Step& step, Mask lanes, int64_t* __restrict offsets) {
  const uint64_t* bases = step.operand<uint64_t>(step.instruction.results);
  const uint64_t lead = bases[firstLane(lanes)];
  Region& region = regionAt(lead + step.instruction.offset);
  const uint64_t shift = step.instruction.offset - region.start;
  if (lanes == kAllLanes) {
    for (int lane = 0; lane < kLanes; ++lane) offsets[lane] = bases[lane] + shift;
  } else {
    for (int lane = 0; lane < kLanes; ++lane) {
      const uint64_t active = 0 - uint64_t{(lanes & kLaneBits[lane]) != 0};
      offsets[lane] = ((bases[lane] & active) | (lead & ~active)) + shift;
    }
  }
  return region;
}

}  // namespace ws::emulator
