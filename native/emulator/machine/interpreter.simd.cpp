// Runs any instruction, and tells the observers.
#include "emulator/machine/interpreter.h"

namespace ws::emulator {

// There is a `Level` for each instruction set.
template <class Level>
class Interpreter {
 public:
  static void run(Block& block, Warp& warp, size_t index, uint32_t stopAt);

 private:
  // A lock that all 32 lanes want changes hands within this many turns.
  static constexpr uint32_t kMostIdlePolls = 32;
  static constexpr uint32_t kMostPolls = 4096;

  static bool shouldYield(Warp& warp) {
    if (++warp.polls % kMostPolls != 0 && ++warp.idlePolls < kMostIdlePolls) return false;
    warp.idlePolls = 0;
    return true;
  }

  static void computeAll(const Instruction& instruction, Slots& values) {
    void* operands[kMostOperands];
    for (int i = 0; i < 4; ++i) operands[i] = values.at(instruction.slots[i]);
    for (int i = 4; i < instruction.operands(); ++i) operands[i] = values.at(instruction.slots[i]);
    instruction.compute(operands);
  }

  // The idle lanes will still need what their registers hold.
  static void computeSome(const Step& step) {
    const Instruction& instruction = step.instruction;
    LaneValues results[kMostOperands];
    void* operands[kMostOperands];
    for (int i = 0; i < instruction.operands(); ++i)
      operands[i] = i < instruction.results ? &results[i] : step.operand(i);
    instruction.compute(operands);
    for (int i = 0; i < instruction.results; ++i)
      copyLanes(step.operand(i), &results[i], instruction.isWide(i), step.lanes);
  }

  static bool allFit(const int64_t* offsets, int bytes, int64_t regionBytes) {
    // The sign bit of either tells of an offset outside the region.
    const uint64_t last = regionBytes - bytes;
    uint64_t anyOffset = 0, anyRoom = 0;
    for (int lane = 0; lane < kLanes; ++lane)
      anyOffset |= offsets[lane], anyRoom |= last - offsets[lane];
    return (anyOffset | anyRoom) >> 63 == 0 && (anyOffset & (bytes - 1)) == 0;
  }

  // Nearly always, all lanes are inside the region of the first.
  static void access(Block& block, const Step& step, Shortcut& shortcut) {
    const Instruction& instruction = step.instruction;
    if (instruction.fence != Scope::None) block.notify(&Observer::fence, step);
    alignas(64) int64_t offsets[kLanes];
    Region& region = block.locate(step, step.lanes, offsets);
    if (!allFit(offsets, instruction.accessBytes(), region.bytesFor(step.frame)))
      return block.accessInParts(step);
    block.carryOut(step, region, offsets);
    if (shortcut.kind != Shortcut::Kind::None && !block.isWatchingLoads(region))
      rememberRegion(shortcut, instruction, region, offsets);
  }
};

template <class Level>
void Interpreter<Level>::run(Block& block, Warp& warp, size_t index, uint32_t stopAt) {
  Path& path = warp.paths[index];
  Frame& frame = *path.frame;
  const Instruction* const code = block.device.program.instructions.data();
  const Mask lanes = path.lanes;
  const bool isAlone = warp.paths.size() == 1;
  const bool isAnalysed = block.isAnalysed_;
  // With all of its frame's lanes, it has no other path to stop for.
  const bool isWhole = lanes == frame.lanes;
  Shortcut* const shortcuts = block.shortcuts_[isAnalysed].data();
  uint32_t next = path.next, first = next;
  const auto countUpTo = [&](uint32_t end) {
    warp.ticks += end - first;
    if (isAnalysed) block.notify(&Observer::ran, first, end, lanes);
  };

  for (;; ++next) {
    if (next == stopAt) {
      countUpTo(path.next = next);
      return;
    }
    if (isWhole && frame.watchedSlots == 0 && shortcuts[next].kind != Shortcut::Kind::None) {
      Progress progress{next, first, block.untilTimeCheck_};
      Level::takeShortcuts(shortcuts, warp, path, progress);
      next = progress.next;
      first = progress.uncounted;
      block.untilTimeCheck_ = progress.jumpsLeft;
    }
    const Instruction& instruction = code[next];
    Step step{warp, frame, instruction, lanes};
    if (instruction.guard != kNoSlot) {
      if (frame.watchedSlots > 0) block.notify(&Observer::testGuard, step);
      const Mask holds = lanesWhere(frame.values.at<uint32_t>(instruction.guard));
      const Mask passed = lanes & (instruction.guardNegated ? ~holds : holds);
      if (instruction.op == Op::Branch && isAnalysed) block.notify(&Observer::branch, step, passed);
      if (passed == 0) continue;
      step.lanes = passed;
    }
    if (frame.watchedSlots > 0) block.notify(&Observer::startInstruction, step);

    switch (instruction.op) {
      case Op::Calculate:
        if (instruction.dividesIntegers && isAnalysed) block.checkDivisor(step);
        step.lanes == frame.lanes ? computeAll(instruction, frame.values) : computeSome(step);
        continue;
      case Op::Load:
      case Op::Store:
      case Op::Atomic:
        access(block, step, shortcuts[next]);
        continue;
      case Op::Fence:
        block.notify(&Observer::fence, step);
        continue;
      case Op::ActiveMask:
      case Op::Clock:
        forLanes(lanes, [&](int lane) {
          step.set(0, lane, instruction.op == Op::Clock ? warp.ticks + (next - first) : lanes);
        });
        continue;
      case Op::IsInSpace:
        forLanes(lanes, [&](int lane) {
          step.set(0, lane, block.regionAt(step.get(1, lane)).space == instruction.space);
        });
        continue;
      case Op::Collective:
        if (!block.hasAllMembers(step, lanes)) break;
        block.exchange({&step, 1});
        continue;
      case Op::Branch: {
        countUpTo(next + 1);
        if (step.lanes != lanes) {
          path.next = next + 1;
          path.lanes &= ~step.lanes;
          warp.paths.push_back(
              {&frame, instruction.target, step.lanes, Path::State::Ready, instruction.place});
          return;
        }
        if (!instruction.isSynthetic) path.lastJump = instruction.place;
        if (instruction.target <= next && --block.untilTimeCheck_ < 0) block.checkTime(step);
        path.next = first = instruction.target;
        if (instruction.polls && shouldYield(warp)) path.state = Path::State::Yielded;
        if (!isAlone || path.state != Path::State::Ready) return;
        next = first - 1;
        continue;
      }
      default:
        break;
    }
    countUpTo(next + 1);
    path.next = next;
    return block.interruptPath(step, index);
  }
}

namespace WS_SIMD_LEVEL {

struct ThisLevel {
  static constexpr auto takeShortcuts = WS_SIMD_LEVEL::takeShortcuts;
};

void runPath(Block& block, Warp& warp, size_t path, uint32_t stopAt) {
  Interpreter<ThisLevel>::run(block, warp, path, stopAt);
}

}  // namespace WS_SIMD_LEVEL
}  // namespace ws::emulator
