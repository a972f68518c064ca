// Frames. A function's arguments and results stay where its caller has put them, on the stack.
#include <algorithm>

#include "emulator/instructions/printing.h"
#include "emulator/machine/addresses.h"
#include "emulator/machine/block.h"
#include "emulator/machine/moves.h"

namespace ws::emulator {
namespace {

constexpr int kShallowCall = 8;
constexpr int kDeepestCall = 1000;
constexpr int64_t kMostStackBytes = 64 << 10;
constexpr int64_t kMostFrameBytesOfBlock = 128 << 20;
constexpr int64_t kStackAlignment = 64;

int64_t bytesOfFrame(const Function& function) { return int64_t{function.slots} * kSlotBytes; }

std::unique_ptr<Frame> makeFrame(const Program& program, int function) {
  auto frame = std::make_unique<Frame>();
  frame->function = function;
  frame->values = Slots(program.functions[function].slots + 1);
  for (const auto& [slot, isWide, value] : program.functions[function].constants) {
    for (int lane = 0; lane < kLanes; ++lane) setLane(frame->values.at(slot), isWide, lane, value);
  }
  return frame;
}

void growStacks(Warp& warp, int64_t bytes) {
  const int64_t grownBytes = alignedTo(std::max(bytes, 2 * warp.stackBytes), kStackAlignment);
  warp.stacks = withWiderLanes(warp.stacks, warp.stackBytes, grownBytes);
  warp.stackBytes = grownBytes;
}

}  // namespace

Frame& Block::enter(Warp& warp, int function, Mask lanes, const Step* call) {
  const Program& program = device.program;
  const Function& entered = program.functions[function];
  Frame* caller = call ? &call->frame : nullptr;
  std::vector<Frame*>& spare = spareFrames_[function];
  if (spare.empty()) spare.push_back(frames_.emplace_back(makeFrame(program, function)).get());
  Frame& frame = *spare.back();
  spare.pop_back();

  frame.caller = caller;
  frame.lanes = lanes;
  frame.depth = caller ? caller->depth + 1 : 0;
  frame.stackStart = caller ? alignedTo(caller->stackEnd, kStackAlignment) : 0;
  frame.stackEnd = frame.stackStart + entered.localBytes;
  frame.watchedSlots = 0;
  frame.context = 0;
  frameBytesInUse_ += bytesOfFrame(entered);
  if (frame.depth > kDeepestCall || frame.stackEnd > kMostStackBytes ||
      frameBytesInUse_ > kMostFrameBytesOfBlock) {
    const Step step = call ? *call : Step{warp, frame, program.instructions[entered.entry], lanes};
    // A GPU has room for larger arrays than these, but not for more calls.
    if (frame.depth < kShallowCall) endLaunch(step, FaultKind::Unsupported, "a stack this large");
    endLaunch(step, FaultKind::StackOverflow);
  }
  if (call) {
    frame.call = static_cast<uint32_t>(&call->instruction - program.instructions.data());
    const auto [found, isNew] = contexts_.try_emplace({caller->context, call->instruction.place});
    if (isNew) found->second = device.contextOfCall(caller->context, call->instruction.place);
    frame.context = found->second;
  }

  // Nothing that an earlier call left may show, or the outcome would depend on the core.
  if (frame.stackEnd > warp.stackBytes) growStacks(warp, frame.stackEnd);
  forLanes(entered.localBytes > 0 ? lanes : 0, [&](int lane) {
    std::memset(&warp.stacks[lane * warp.stackBytes + frame.stackStart], 0, entered.localBytes);
  });
  for (const Register& each : entered.startUnwritten)
    std::memset(frame.values.at(each.slot), 0, kSlotBytes * (each.isWide ? 2 : 1));
  for (const Preset& preset : entered.presets) fillPreset(preset, warp, frame, call);
  if (isAnalysed_) notify(&Observer::enterFunction, warp, frame);
  return frame;
}

void Block::fillPreset(const Preset& preset, Warp& warp, Frame& frame, const Step* call) {
  using enum Preset::Kind;
  auto* lanes = frame.values.at<uint32_t>(preset.slot);
  const auto same = [&](int64_t value) {
    std::fill_n(lanes, kLanes, static_cast<uint32_t>(value));
  };
  const auto each = [&](auto valueOf) {
    for (int lane = 0; lane < kLanes; ++lane) lanes[lane] = static_cast<uint32_t>(valueOf(lane));
  };
  const auto onStack = [&](uint64_t offset) {
    std::fill_n(frame.values.at<uint64_t>(preset.slot), kLanes, startOf(kLocalRegion) + offset);
  };
  switch (preset.kind) {
    case Thread:
      return void(std::copy_n(&threadIndices_[preset.value][warp.threadOf(0)], kLanes, lanes));
    case BlockSize:
      return same(device.launch.block[preset.value]);
    case BlockIndex:
      return same(blockIndex_[preset.value]);
    case GridSize:
      return same(device.launch.grid[preset.value]);
    case WarpIndex:
      return same(warp.index);
    case DynamicSharedBytes:
      return same(device.launch.dynamicSharedBytes);
    case IsCooperative:
      return same(device.launch.isCooperative);
    case Lane:
      return each([](int lane) { return lane; });
    case OwnLane:
      return each(laneBit);
    case LanesBelow:
      return each(lowBits);
    case LanesUpTo:
      return each([](int lane) { return lowBits(lane + 1); });
    case LanesFrom:
      return each([](int lane) { return ~lowBits(lane); });
    case LanesAbove:
      return each([](int lane) { return ~lowBits(lane + 1); });
    case Local:
      return onStack(frame.stackStart + preset.value);
    case Argument:
      return onStack(call->frame.stackStart +
                     device.program.calls[call->instruction.target].arguments[preset.value]);
  }
}

void Block::leave(Frame& frame, Mask lanes) {
  frame.lanes &= ~lanes;
  if (frame.lanes != 0) return;
  frameBytesInUse_ -= bytesOfFrame(device.program.functions[frame.function]);
  spareFrames_[frame.function].push_back(&frame);
}

// Lanes whose pointers lead to another function than the first lane's stay, and call it next.
void Block::call(Warp& warp, size_t index) {
  const Program& program = device.program;
  const Path path = warp.paths[index];
  Step step = stepOf(warp, path);
  const Call& described = program.calls[step.instruction.target];
  uint64_t function = described.function;
  if (described.function < 0) {
    const uint64_t pointer = step.get(0, firstLane(path.lanes));
    forLanes(path.lanes, [&](int lane) {
      if (step.get(0, lane) != pointer) step.lanes &= ~laneBit(lane);
    });
    function = pointer - startOf(kFunctionRegion);
  }
  if (function >= program.functions.size() || program.functions[function].isKernel ||
      program.functions[function].arguments != described.arguments.size())
    endLaunch(step, FaultKind::Assertion);

  const Function& callee = program.functions[function];
  Path called{path.frame, path.next + 1, step.lanes};
  if (callee.builtin == Function::Builtin::None) {
    called.frame = &enter(warp, static_cast<int>(function), step.lanes, &step);
    called.next = callee.entry;
  } else {
    callBuiltin(step, callee);
  }
  warp.paths[index].lanes &= ~step.lanes;
  warp.paths.push_back(called);
}

void Block::callBuiltin(const Step& step, const Function& function) {
  const bool prints = function.builtin == Function::Builtin::Print;
  if (function.builtin == Function::Builtin::Missing || function.arguments < 3)
    endLaunch(step, FaultKind::Unsupported, function.name);
  const std::vector<int64_t>& arguments = device.program.calls[step.instruction.target].arguments;
  forLanes(step.lanes, [&](int lane) {
    if (prints && printedBytes_ >= device.launch.mostPrintedBytes) return;
    const ReadByte read = [&](uint64_t address) { return byteAt(step, lane, address); };
    const auto pointerIn = [&](size_t argument) {
      const uint64_t address = startOf(kLocalRegion) + step.frame.stackStart + arguments[argument];
      uint64_t pointer = 0;
      for (int i = 0; i < 8; ++i) pointer |= uint64_t{read(address + i).value_or(0)} << 8 * i;
      return pointer;
    };
    if (!prints) endLaunch(step, FaultKind::Assertion, stringAt(pointerIn(0), read));
    const std::string text = emulator::printed(pointerIn(1), pointerIn(2), read);
    printedBytes_ += text.size();
    if (!text.empty()) printed[ordinal_] += text;
  });
}

}  // namespace ws::emulator
