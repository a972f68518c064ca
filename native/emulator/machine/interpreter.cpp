#include "emulator/machine/addresses.h"
#include "emulator/machine/block.h"

namespace ws::emulator {
namespace {

// A lock that all 32 lanes want changes hands within this many turns.
constexpr uint32_t kMostIdlePolls = 32;
constexpr uint32_t kMostPolls = 4096;

void compute(const Step& step) {
  const Instruction& instruction = step.instruction;
  void* operands[kMostOperands];
  for (int i = 0; i < 4; ++i) operands[i] = step.operand(i);
  for (int i = 4; i < instruction.operands(); ++i) operands[i] = step.operand(i);
  if (step.lanes == step.frame.lanes) return instruction.compute(operands);

  // The idle lanes will still need what their registers hold.
  LaneValues results[kMostOperands];
  for (int i = 0; i < instruction.results; ++i) operands[i] = &results[i];
  instruction.compute(operands);
  for (int i = 0; i < instruction.results; ++i)
    copyLanes(step.operand(i), &results[i], instruction.isWide(i), step.lanes);
}

}  // namespace

bool Block::shouldYield(Warp& warp) const {
  if (++warp.polls % kMostPolls != 0 && ++warp.idlePolls < kMostIdlePolls) return false;
  warp.idlePolls = 0;
  return true;
}

// Runs until the path waits, parts, calls or returns, or until another may be further behind.
void Block::runPath(Warp& warp, size_t index, uint32_t stopAt) {
  Path& path = warp.paths[index];
  Frame& frame = *path.frame;
  const Instruction* const code = device.program.instructions.data();
  const Mask lanes = path.lanes;
  const bool isAlone = warp.paths.size() == 1;
  uint32_t next = path.next, first = next;
  const auto countUpTo = [&](uint32_t end) {
    warp.ticks += end - first;
    if (isAnalysed_) notify(&Observer::ran, first, end, lanes);
  };

  for (;; ++next) {
    if (next == stopAt) {
      countUpTo(path.next = next);
      return;
    }
    const Instruction& instruction = code[next];
    Step step{warp, frame, instruction, lanes};
    if (instruction.guard != kNoSlot) {
      if (frame.watchedSlots > 0) notify(&Observer::testGuard, step);
      const Mask holds = lanesWhere(frame.values.at<uint32_t>(instruction.guard));
      const Mask passed = lanes & (instruction.guardNegated ? ~holds : holds);
      if (instruction.op == Op::Branch && isAnalysed_) notify(&Observer::branch, step, passed);
      if (passed == 0) continue;
      step.lanes = passed;
    }
    if (frame.watchedSlots > 0) notify(&Observer::startInstruction, step);

    switch (instruction.op) {
      case Op::Calculate:
        compute(step);
        continue;
      case Op::Load:
      case Op::Store:
      case Op::Atomic:
        accessMemory(step);
        continue;
      case Op::Fence:
        if (instruction.fence != Scope::None) notify(&Observer::fence, step);
        continue;
      case Op::ActiveMask:
      case Op::Clock:
        forLanes(lanes, [&](int lane) {
          step.set(0, lane, instruction.op == Op::Clock ? warp.ticks + (next - first) : lanes);
        });
        continue;
      case Op::IsInSpace:
        forLanes(lanes, [&](int lane) {
          const Region& region = regions_[device.regionAt(step.get(1, lane))];
          step.set(0, lane, region.space == instruction.space);
        });
        continue;
      case Op::Collective:
        if (!hasAllMembers(step, lanes)) break;
        exchange({&step, 1});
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
        if (instruction.target <= next && --untilTimeCheck_ < 0) checkTime(step);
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
    switch (instruction.op) {
      case Op::Collective:
        path.state = Path::State::AtCollective;
        return;
      case Op::Barrier:
        path.state = Path::State::AtBarrier;
        return;
      case Op::Call:
        if (--untilTimeCheck_ < 0) checkTime(step);
        return call(warp, index);
      case Op::Return:
      case Op::Exit:
        if (instruction.op == Op::Exit || !frame.caller) return endThreads(warp, path);
        path.frame = frame.caller;
        path.next = frame.call + 1;
        return leave(frame, lanes);
      case Op::Trap:
        endLaunch(step, FaultKind::Assertion);
      default:
        endLaunch(step, FaultKind::Unsupported, device.program.unsupported[instruction.target]);
    }
  }
}

}  // namespace ws::emulator
