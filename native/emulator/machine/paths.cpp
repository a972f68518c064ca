// Which of a warp's paths runs next: the one that is furthest behind, so that the others wait for
// it where they will meet. One that polls gives way, so it never starves the lane that it waits
// for.
#include <algorithm>
#include <utility>

#include "emulator/machine/interpreter.h"

namespace ws::emulator {
namespace {

using State = Path::State;

bool isBehind(const Path& one, const Path& other) {
  const Frame *a = one.frame, *b = other.frame;
  uint32_t atA = one.next, atB = other.next;
  while (a != b) {
    const bool liftsA = a->depth >= b->depth;
    (liftsA ? atA : atB) = (liftsA ? a : b)->call;
    (liftsA ? a : b) = (liftsA ? a : b)->caller;
  }
  return atA != atB ? atA < atB : one.frame->depth < other.frame->depth;
}

bool canMove(const Path& path) {
  return path.state == State::Ready || path.state == State::Yielded;
}

void joinPaths(std::vector<Path>& paths) {
  for (auto path = paths.begin(); path != paths.end(); ++path) {
    for (auto other = path + 1; other != paths.end() && path->lanes != 0; ++other) {
      if (other->frame != path->frame || other->next != path->next) continue;
      if (other->state != path->state && !(canMove(*path) && canMove(*other))) continue;
      path->lanes |= std::exchange(other->lanes, 0);
      path->state = std::min(path->state, other->state);
    }
  }
  std::erase_if(paths, [](const Path& path) { return path.lanes == 0; });
}

}  // namespace

Block::WarpStop Block::runWarp(Warp& warp) {
  static const auto run = runPath();
  std::vector<Path>& paths = warp.paths;
  for (;;) {
    joinPaths(paths);
    const Path* chosen = nullptr;
    for (const Path& path : paths) {
      if (path.state == State::Ready && (!chosen || isBehind(path, *chosen))) chosen = &path;
    }
    if (chosen) {
      uint32_t stopAt = ~0u;
      for (const Path& path : paths) {
        if (path.frame == chosen->frame && path.next > chosen->next && canMove(path))
          stopAt = std::min(stopAt, path.next);
      }
      run(*this, warp, chosen - paths.data(), stopAt);
      continue;
    }

    const bool isPolling = std::any_of(paths.begin(), paths.end(), canMove);
    if (resumeCollective(warp, !isPolling)) continue;
    if (!isPolling) return paths.empty() ? WarpStop::Ended : WarpStop::AtBarrier;
    for (Path& path : paths) {
      if (path.state == State::Yielded) path.state = State::Ready;
    }
    return WarpStop::Polling;
  }
}

// The path has come to an instruction after which it does not simply go on.
void Block::interruptPath(const Step& step, size_t index) {
  Path& path = step.warp.paths[index];
  const Instruction& instruction = step.instruction;
  switch (instruction.op) {
    case Op::Collective:
      path.state = State::AtCollective;
      return;
    case Op::Barrier:
      path.state = State::AtBarrier;
      return;
    case Op::Call:
      if (--untilTimeCheck_ < 0) checkTime(step);
      return call(step.warp, index);
    case Op::Return:
    case Op::Exit:
      if (instruction.op == Op::Exit || !step.frame.caller) return endThreads(step.warp, path);
      path.frame = step.frame.caller;
      path.next = step.frame.call + 1;
      return leave(step.frame, path.lanes);
    case Op::Trap:
      endLaunch(step, FaultKind::Assertion);
    default:
      endLaunch(step, FaultKind::Unsupported, device.program.unsupported[instruction.target]);
  }
}

void Block::endThreads(Warp& warp, Path& path) {
  if (!firstExit_)
    firstExit_ = path.lastJump ? path.lastJump : stepOf(warp, path).instruction.place;
  for (Frame* frame = path.frame; frame; frame = frame->caller) leave(*frame, path.lanes);
  warp.live &= ~std::exchange(path.lanes, 0);
  ++progress_;
}

}  // namespace ws::emulator
