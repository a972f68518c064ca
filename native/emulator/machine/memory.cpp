// Loads, stores and atomics. Every address is checked, and an access that fails is not made.
#include "emulator/machine/block.h"
#include "emulator/machine/moves.h"

namespace ws::emulator {
namespace {

Access accessOf(const Instruction& instruction) {
  if (instruction.op == Op::Load) return Access::Load;
  return instruction.op == Op::Store ? Access::Store : Access::Atomic;
}

// Above 0 if the order of such atomics cannot be seen.
int commutingKindOf(const Instruction& instruction) {
  if (instruction.op != Op::Atomic || instruction.resultIsUsed || instruction.elementBytes < 4)
    return 0;
  const int kind = instruction.atomic[0].commutingKind;
  return kind == 0 ? 0 : 2 * kind + (instruction.elementBytes == 8);
}

// Blocks on other cores may be doing the same to this cell.
template <class T>
void applyAtomically(std::byte* at, const AtomicOperation& operation, uint64_t operand) {
  auto& cell = *reinterpret_cast<std::atomic<T>*>(at);
  T old = cell.load(std::memory_order_relaxed);
  while (!cell.compare_exchange_weak(old, static_cast<T>(operation.apply(old, operand, 0)),
                                     std::memory_order_relaxed)) {
  }
}

void applyCommuting(const Step& step, const LaneMemory& memory) {
  const Instruction& instruction = step.instruction;
  const AtomicOperation& operation = instruction.atomic[0];
  for (Mask left = step.lanes; left != 0;) {
    // Neighbours with one address go as one.
    const int lead = firstLane(left);
    uint64_t operand = step.get(instruction.results + 1, lead);
    for (left &= left - 1; left != 0 && memory.offsets[firstLane(left)] == memory.offsets[lead];
         left &= left - 1)
      operand = operation.apply(operand, step.get(instruction.results + 1, firstLane(left)), 0);
    (operation.bytes == 8 ? applyAtomically<uint64_t>
                          : applyAtomically<uint32_t>)(memory.of(lead), operation, operand);
  }
}

// This and the next return the lanes that changed nothing.
Mask applyInTurn(const Step& step, const LaneMemory& memory, bool inShared) {
  const Instruction& instruction = step.instruction;
  const AtomicOperation& operation = instruction.atomic[inShared];
  const int operand = instruction.results + 1;
  const uint64_t valid = lowBits(8 * instruction.elementBytes);
  Mask unchanged = 0;
  forLanes(step.lanes, [&](int lane) {
    const uint64_t old = readBits(memory.of(lane), instruction.elementBytes);
    const uint64_t swapped = instruction.isCompareAndSwap ? step.get(operand + 1, lane) : 0;
    const uint64_t bits =
        operation.apply(old, step.get(operand, lane) & valid, swapped & valid) & valid;
    writeBits(memory.of(lane), instruction.elementBytes, bits);
    if (bits == old) unchanged |= laneBit(lane);
    if (instruction.results > 0) step.set(0, lane, old);
  });
  return unchanged;
}

template <class Element>
Mask scatterAs(const Step& step, LaneMemory memory) {
  using Lane = std::conditional_t<sizeof(Element) == 8, uint64_t, uint32_t>;
  Mask changed = 0;
  for (int i = 1; i < step.instruction.sources; ++i, memory.data += sizeof(Element)) {
    const Lane* lanes = step.operand<Lane>(i);
    forLanes(step.lanes, [&](int lane) {
      std::byte* at = memory.of(lane);
      const auto value = static_cast<Element>(lanes[lane]);
      changed |= Mask{readBits(at, sizeof value) != value} << lane;
      std::memcpy(at, &value, sizeof value);
    });
  }
  return step.lanes & ~changed;
}

Mask scatter(const Step& step, const LaneMemory& memory) {
  const int bytes = step.instruction.elementBytes;
  return (bytes == 4   ? scatterAs<uint32_t>
          : bytes == 8 ? scatterAs<uint64_t>
          : bytes == 2 ? scatterAs<uint16_t>
                       : scatterAs<uint8_t>)(step, memory);
}

}  // namespace

// For lanes that are in several regions, or of which some fail.
void Block::accessInParts(const Step& step) {
  for (Mask left = step.lanes; left != 0;) {
    alignas(64) int64_t offsets[kLanes];
    Region& region = locate(step, left, offsets);
    const Mask lanes = keepSoundLanes(step, region, offsets, left);
    if (lanes != 0) carryOut({step.warp, step.frame, step.instruction, lanes}, region, offsets);
  }
}

void Block::carryOut(const Step& step, Region& region, const int64_t* offsets) {
  const Instruction& instruction = step.instruction;
  MemoryEvent event{step, accessOf(instruction), region, offsets, instruction.accessBytes()};
  if (region.isWritableGlobal()) {
    decideTracking(region, event.access);
    const bool signals = instruction.signal != Signal::None || event.access == Access::Atomic;
    usesGlobalSignals_ |= signals;
    // Without a race, only a signal can make the order of blocks matter.
    if (signals && device.launch.forgetsWriters && !device.isSerial &&
        commutingKindOf(instruction) == 0)
      throw BlocksInteract{};
  }
  if (BufferWatcher* watcher = region.lasting.watcher)
    watcher->beforeAccess(event.access, offsets, event.bytes);
  const bool isTracked = region.tracking == Tracking::On;
  if (isTracked && !device.isSerial) claimWords(event);

  const bool isLocal = region.space == Space::Local;
  std::byte* data = isLocal ? step.warp.stacks.data() : region.data;
  const int64_t laneBytes = isLocal ? step.warp.stackBytes : 0;
  if (event.access == Access::Load) {
    gather(event, step.frame.values, {data, laneBytes, offsets});
  } else {
    write(event, data, laneBytes);
  }
  if (isAnalysed_ || isTracked) notify(&Observer::access, event);
}

void Block::decideTracking(Region& region, Access access) {
  if (device.launch.forgetsWriters) return;
  const Tracking wanted = access == Access::Load ? Tracking::Off : Tracking::On;
  if (region.tracking == Tracking::Undecided &&
      device.tracking[region.index].compare_exchange_strong(region.tracking, wanted))
    region.tracking = wanted;
  if (region.tracking == Tracking::Off && wanted == Tracking::On)
    throw WrittenAfterReads{region.index};
}

// Takes the lanes that are in the region from `left`, and reports those whose access fails.
Mask Block::keepSoundLanes(const Step& step, const Region& region, int64_t* offsets, Mask& left) {
  const Instruction& instruction = step.instruction;
  const int bytes = instruction.accessBytes();
  const int64_t size = region.bytesFor(step.frame);
  const auto addressOf = [&](int lane) {
    return step.get(instruction.results, lane) + instruction.offset;
  };
  Mask sound = 0;
  forLanes(left, [&](int lane) {
    const uint64_t address = addressOf(lane);
    if (device.regionAt(address) != region.index) return;
    left &= ~laneBit(lane);
    const int64_t offset = offsets[lane];
    const bool isInside = offset >= 0 && offset <= size - bytes;
    if (isInside && offset % bytes == 0) return void(sound |= laneBit(lane));

    const FaultKind kind = isInside ? FaultKind::Misaligned : FaultKind::OutOfBounds;
    const bool isNowhere = region.space == Space::Nowhere;
    faults.add({kind, instruction.place, 0, static_cast<int>(region.index)}, ordinal_, 1, [&] {
      const Location location{region.space, region.name,
                              isNowhere ? static_cast<int64_t>(address) : offset, bytes, size};
      return Fault{kind, actorOf(step, lane, accessOf(instruction)), {}, location, "", 1, {}};
    });
    for (int i = 0; i < instruction.results; ++i) step.set(i, lane, 0);
  });
  if (sound != 0) forLanes(~sound, [&](int lane) { offsets[lane] = offsets[firstLane(sound)]; });
  return sound;
}

void Block::claimWords(MemoryEvent& event) {
  const int commutingKind = commutingKindOf(event.instruction);
  const uint8_t use = event.access == Access::Load ? Ownership::kRead
                      : commutingKind > 0          ? static_cast<uint8_t>(commutingKind)
                                                   : Ownership::kAnyUse;
  Ownership& ownership = device.ownership[event.region.index];
  forLanes(event.lanes, [&](int lane) {
    forWords(event.offsets[lane], event.bytes, [&](int64_t word, uint8_t) {
      if (!ownership.claim(word, ordinal_, use)) event.alone &= ~laneBit(lane);
    });
  });
}

void Block::write(MemoryEvent& event, std::byte* data, int64_t laneBytes) {
  const Region& region = event.region;
  const bool isInput = region.space == Space::Global && region.use == Buffer::Use::Input;
  const auto report = [&](FaultKind kind) {
    const FaultLog::Cause cause{kind, event.instruction.place, 0, static_cast<int>(region.index)};
    faults.add(cause, ordinal_, std::popcount(event.lanes), [&] {
      const int lane = firstLane(event.lanes);
      return Fault{kind, actorOf(event, lane, event.access), {}, event.locationOf(lane), "", 1, {}};
    });
  };
  if (isInput || region.space == Space::Constant) {
    // Nobody claims the words of an input.
    if (isInput && !device.isSerial) throw BlocksInteract{};
    report(FaultKind::InputWritten);
    if (!isInput) return;
  }
  if (region.space == Space::Local && event.access == Access::Atomic)
    report(FaultKind::LocalAtomic);

  const LaneMemory memory{data, laneBytes, event.offsets};
  if (event.access == Access::Store) {
    event.unchanged = scatter(event, memory);
  } else if (region.space == Space::Global && commutingKindOf(event.instruction) > 0) {
    applyCommuting(event, memory);
  } else {
    event.unchanged = applyInTurn(event, memory, region.space == Space::Shared);
  }
  if (region.space == Space::Local || event.unchanged == event.lanes) return;
  event.warp.idlePolls = 0;
  ++progress_;
}

std::optional<uint8_t> Block::byteAt(const Step& step, int lane, uint64_t address) {
  Region& region = regionAt(address);
  const auto offset = static_cast<int64_t>(address - region.start);
  if (offset < 0 || offset >= region.bytesFor(step.frame)) return std::nullopt;
  if (region.lasting.watcher) {
    std::array<int64_t, kLanes> offsets;
    offsets.fill(offset);
    region.lasting.watcher->beforeAccess(Access::Load, offsets.data(), 1);
  }
  if (region.isWritableGlobal()) decideTracking(region, Access::Load);
  if (region.tracking == Tracking::On && !device.isSerial)
    device.ownership[region.index].claim(offset / 4, ordinal_, Ownership::kRead);
  const bool isLocal = region.space == Space::Local;
  const std::byte* data =
      isLocal ? step.warp.stacks.data() + lane * step.warp.stackBytes : region.data;
  return static_cast<uint8_t>(data[offset]);
}

}  // namespace ws::emulator
