#include "emulator/machine/block.h"

#include <algorithm>

#include "core/job.h"

namespace ws::emulator {
namespace {

constexpr int kJumpsBetweenTimeChecks = 1024;
// After so many rounds of polling, it lets other blocks run even if it keeps changing memory.
constexpr int kMostPollingRounds = 64;

}  // namespace

Block::Block(Device& shared)
    : device(shared),
      regions_(shared.regions),
      warps_((shared.threads + kLanes - 1) / kLanes),
      spareFrames_(shared.program.functions.size()) {
  for (Region& region : regions_) {
    if (region.space == Space::Shared)
      region.data = sharedMemory_.emplace_back(region.bytes).data();
  }
  for (size_t i = 0; i < warps_.size(); ++i) warps_[i].index = static_cast<int>(i);
  for (int thread = 0; thread < static_cast<int>(warps_.size()) * kLanes; ++thread) {
    const Triple index = device.threadIndexOf(thread);
    for (int axis = 0; axis < 3; ++axis)
      threadIndices_[axis].push_back(static_cast<uint32_t>(index[axis]));
  }
}

void Block::subscribe(Observer& observer, bool ofAllBlocks) {
  ofAnalysed_.push_back(&observer);
  if (ofAllBlocks) ofAll_.push_back(&observer);
}

void Block::start(uint32_t ordinal) {
  job::throwIfCancelled();
  ordinal_ = ordinal;
  blockIndex_ = device.blockIndexOf(ordinal);
  isAnalysed_ = device.isAnalysed(ordinal);
  listening_ = isAnalysed_ ? &ofAnalysed_ : &ofAll_;
  if (std::vector<Shortcut>& shortcuts = shortcuts_[isAnalysed_]; shortcuts.empty()) {
    shortcuts = device.launch.takesShortcuts
                    ? shortcutsOf(device.program, isAnalysed_)
                    : std::vector<Shortcut>(device.program.instructions.size());
  }
  firstExit_ = earlyExit_ = std::nullopt;
  running_ = {};
  stepsBeforeClock_ = 0;
  untilTimeCheck_ = kJumpsBetweenTimeChecks;
  fruitlessRuns_ = 0;
  usesGlobalSignals_ = false;
  // What an earlier block left would depend on which core ran it.
  for (auto& memory : sharedMemory_) std::fill(memory.begin(), memory.end(), std::byte{0});
  notify(&Observer::startBlock);

  for (Warp& warp : warps_) {
    const int threads = std::min(kLanes, device.threads - warp.threadOf(0));
    warp.live = static_cast<Mask>(lowBits(threads));
    warp.ticks = warp.polls = warp.idlePolls = 0;
    warp.paths.clear();
  }
}

bool Block::run() {
  for (int pollingRounds = 0;;) {
    const uint64_t progressBefore = progress_;
    bool anyPolling = false, anyAtBarrier = false;
    for (Warp& warp : warps_) {
      // A warp gets its frame only now, so that warps which end without a barrier share one.
      if (warp.live != 0 && warp.paths.empty()) {
        Frame& frame = enter(warp, 0, warp.live, nullptr);
        warp.paths.push_back({&frame, device.program.functions[0].entry, warp.live});
      }
      const WarpStop stop = runWarp(warp);
      anyPolling |= stop == WarpStop::Polling;
      anyAtBarrier |= stop == WarpStop::AtBarrier;
    }
    if (anyPolling) {
      fruitlessRuns_ = progress_ == progressBefore ? fruitlessRuns_ + 1 : 0;
      if (progress_ == progressBefore || ++pollingRounds == kMostPollingRounds) return false;
    } else if (anyAtBarrier) {
      releaseBarrier();
    } else {
      return true;
    }
  }
}

void Block::giveUp() {
  for (Warp& warp : warps_) {
    for (Path& path : warp.paths) endThreads(warp, path);
  }
}

Actor Block::actorOf(const Step& step, int lane, Access access) const {
  return device.actor(ordinal_, step.warp.threadOf(lane), step.instruction.place,
                      step.frame.context, access);
}

void Block::endLaunch(const Step& step, FaultKind kind, const std::string& detail) {
  faults.add(
      {kind, kind == FaultKind::Timeout ? 0 : step.instruction.place, 0, 0}, ordinal_, 1,
      [&] { return Fault{kind, actorOf(step, firstLane(step.lanes)), {}, {}, detail, 1, {}}; });
  throw LaunchEnded{kind};
}

void Block::checkDivisor(const Step& step) {
  const int divisor = step.instruction.operands() - 1;
  constexpr FaultKind kKind = FaultKind::DivisionByZero;
  Mask zero = 0;
  forLanes(step.lanes, [&](int lane) { zero |= Mask{step.get(divisor, lane) == 0} << lane; });
  if (zero == 0) return;
  faults.add({kKind, step.instruction.place, 0, 0}, ordinal_, std::popcount(zero),
             [&] { return Fault{kKind, actorOf(step, firstLane(zero)), {}, {}, "", 1, {}}; });
}

uint64_t Block::steps() const {
  uint64_t total = 0;
  for (const Warp& warp : warps_) total += warp.ticks;
  return total;
}

void Block::restartClock() {
  running_ = {};
  stepsBeforeClock_ = steps();
}

void Block::checkTime(const Step& step) {
  untilTimeCheck_ = kJumpsBetweenTimeChecks;
  job::throwIfCancelled();
  if (device.abandoned.load(std::memory_order_relaxed)) throw BlocksInteract{};
  const uint64_t mostSteps = device.launch.blockLimitSteps;
  const bool isOver = mostSteps > 0 ? steps() - stepsBeforeClock_ > mostSteps
                                    : running_.ms() > device.launch.blockLimitMs;
  if (isOver) endLaunch(step, FaultKind::Timeout);
}

}  // namespace ws::emulator
