// Unwritten bits in registers.
#include "emulator/analyses/unwritten.h"

#include <algorithm>
#include <string_view>

namespace ws::emulator {
namespace {

const LaneValues kNoBits{};

}  // namespace

UnwrittenTracker::UnwrittenTracker(Block& block, GlobalWritten& global)
    : block_(block), global_(global), shared_(block.regions().size()), stacks_(kLanes) {}

void UnwrittenTracker::enterFunction(Warp& warp, Frame& frame) {
  const Function& function = block_.device.program.functions[frame.function];
  frame.origins.assign(function.slots, kWritten);
  if (frame.unwrittenBits.empty()) frame.unwrittenBits = Slots(function.slots + 1);
  for (const Register& each : function.startUnwritten) {
    std::memset(frame.unwrittenBits.at(each.slot), 0xFF, kSlotBytes * (each.isWide ? 2 : 1));
    frame.origins[each.slot] = kNotYetRead;
    ++frame.watchedSlots;
  }
  enterStack(warp, frame);
}

UnwrittenTracker::OriginId UnwrittenTracker::originOf(const Step& step, int operand) {
  return step.frame.watchedSlots > 0 ? step.frame.origins[step.instruction.slots[operand]]
                                     : kWritten;
}

uint64_t UnwrittenTracker::bitsOf(const Step& step, int operand, int lane) {
  if (originOf(step, operand) == kWritten) return 0;
  const Instruction& instruction = step.instruction;
  const void* bits = step.frame.unwrittenBits.at(instruction.slots[operand]);
  return laneOf(bits, instruction.isWide(operand), lane) & lowBits(instruction.bits[operand]);
}

// The step's other lanes keep their bits. A slot is watched only as long as it has some.
void UnwrittenTracker::setResult(const Step& step, int operand, const LaneValues& bits,
                                 OriginId origin) {
  Frame& frame = step.frame;
  const Slot slot = step.instruction.slots[operand];
  const bool isWide = step.instruction.isWide(operand);
  const auto anyIn = [&](const void* lanes, Mask mask) {
    uint64_t any = 0;
    forLanes(mask, [&](int lane) { any |= laneOf(lanes, isWide, lane); });
    return any != 0;
  };
  OriginId& held = frame.origins[slot];
  const bool adds = origin != kWritten && anyIn(&bits, step.lanes);
  if (!adds && held == kWritten) return;

  void* kept = frame.unwrittenBits.at(slot);
  if (held == kWritten) std::memset(kept, 0, kSlotBytes * (isWide ? 2 : 1));
  copyLanes(kept, &bits, isWide, step.lanes);
  const OriginId now = adds ? origin : anyIn(kept, frame.lanes & ~step.lanes) ? held : kWritten;
  frame.watchedSlots += (now != kWritten) - (held != kWritten);
  held = now;
}

void UnwrittenTracker::clearResults(const Step& step) {
  for (int i = 0; i < step.instruction.results; ++i) setResult(step, i, kNoBits, kWritten);
}

// A register that was never written gets its origin from the instruction that reads it.
UnwrittenTracker::OriginId UnwrittenTracker::originOfRead(const Step& step, Slot slot) {
  const OriginId held = step.frame.origins[slot];
  if (held != kNotYetRead && !origins_[held].isDeclaration) return held;
  return originAt(step, [&] {
    const auto& names = block_.device.program.functions[step.frame.function].variableNames;
    std::optional<Location> variable = origins_[held].fault.location;
    if (const auto named = names.find(slot); named != names.end())
      variable = {Space::Local, named->second.name};
    const Actor reader = block_.actorOf(step, firstLane(step.lanes), Access::Load);
    return Fault{FaultKind::Unwritten, reader, {}, variable, "", 1, {}};
  });
}

UnwrittenTracker::OriginId UnwrittenTracker::originOfDeclaration(const std::string& name) {
  if (origins_.size() > OriginId(~0)) return kNotYetRead;
  const auto [found, isNew] =
      declarationIds_.try_emplace(name, static_cast<OriginId>(origins_.size()));
  if (isNew) {
    const Location member{Space::Local, name, -1};
    origins_.push_back({0, {FaultKind::Unwritten, {}, {}, member, "", 1, {}}, true});
  }
  return found->second;
}

void UnwrittenTracker::report(const Step& step, Mask lanes, OriginId id, const char* use) {
  if (lanes == 0) return;
  const Origin& origin = origins_[id];
  // A program may never read an output, so that use must not hide one which is certain to matter.
  const bool isOutput = std::string_view(use) == "output";
  block_.faults.add({origin.fault.kind, origin.place, 0, isOutput}, block_.ordinal(),
                    std::popcount(lanes), [&] {
                      Fault fault = origin.fault;
                      if (fault.kind != FaultKind::Unwritten) return fault;
                      fault.other = block_.actorOf(step, firstLane(lanes));
                      fault.detail = use;
                      if (!fault.location || fault.location->accessBytes == 0)
                        fault.actor.thread = fault.other->thread;
                      return fault;
                    });
}

void UnwrittenTracker::checkSlot(const Step& step, Slot slot, int bits, const char* use) {
  if (step.frame.origins[slot] == kWritten) return;
  Mask lanes = 0;
  forLanes(step.lanes, [&](int lane) {
    if (laneOf(step.frame.unwrittenBits.at(slot), bits == 64, lane) & lowBits(bits))
      lanes |= laneBit(lane);
  });
  if (lanes != 0) report(step, lanes, originOfRead(step, slot), use);
}

void UnwrittenTracker::testGuard(const Step& step) {
  checkSlot(step, step.instruction.guard, 1, "branch");
}

void UnwrittenTracker::startInstruction(const Step& step) {
  const Instruction& instruction = step.instruction;
  const Slot firstSource = instruction.slots[instruction.results];
  switch (instruction.op) {
    case Op::Calculate:
      return compute(step);
    case Op::Store:
    case Op::Atomic:
      return checkSlot(step, firstSource, 64, "address");
    case Op::Load:
    case Op::Call:
      if (instruction.sources > 0) checkSlot(step, firstSource, 64, "address");
      return clearResults(step);
    case Op::Barrier:
      if (instruction.sources > 0) checkSlot(step, firstSource, 1, "branch");
      return clearResults(step);
    case Op::Collective:
      // All but the value: which lane to read, and which take part.
      for (int i = instruction.results + (instruction.sources > 1); i < instruction.operands(); ++i)
        checkSlot(step, instruction.slots[i], 32, "address");
      return;
    default:
      return clearResults(step);
  }
}

void UnwrittenTracker::compute(const Step& step) {
  const Instruction& instruction = step.instruction;
  const int first = instruction.results, end = instruction.operands();
  // The lanes in which each source has unwritten bits.
  std::array<Mask, kMostOperands> spoiled{};
  Mask anySpoiled = 0, badlySteered = 0;
  for (int i = first; i < end; ++i) {
    forLanes(originOf(step, i) == kWritten ? 0 : step.lanes, [&](int lane) {
      if (bitsOf(step, i, lane) != 0) spoiled[i] |= laneBit(lane);
    });
    anySpoiled |= spoiled[i];
    if (instruction.steering >> i & 1) badlySteered |= spoiled[i];
  }
  if (anySpoiled == 0) return clearResults(step);

  LaneValues results[kMostOperands];
  if (instruction.spread == Spread::Moves) {
    void* operands[kMostOperands];
    for (int i = 0; i < end; ++i) {
      operands[i] = i < first                       ? &results[i]
                    : instruction.steering >> i & 1 ? step.operand(i)
                    : spoiled[i] != 0 ? step.frame.unwrittenBits.at(instruction.slots[i])
                                      : const_cast<LaneValues*>(&kNoBits);
    }
    instruction.compute(operands);
  }
  Mask reached = 0;
  for (int i = 0; i < first; ++i) {
    const bool isWide = instruction.isWide(i);
    for (int lane = 0; lane < kLanes; ++lane) {
      uint64_t bits = 0;
      if (!hasLane(anySpoiled, lane)) {
      } else if (instruction.spread == Spread::Mixes || hasLane(badlySteered, lane)) {
        bits = ~uint64_t{0};
      } else if (instruction.spread == Spread::Moves) {
        bits = laneOf(&results[i], isWide, lane);
      } else {
        const uint64_t flip = instruction.spread == Spread::Or ? ~uint64_t{0} : 0;
        const uint64_t a = bitsOf(step, 1, lane), b = bitsOf(step, 2, lane);
        bits = (a & b) | (a & (step.get(2, lane) ^ flip)) | (b & (step.get(1, lane) ^ flip));
      }
      if (instruction.bits[i] == 1) bits &= 1;
      if (bits != 0) reached |= laneBit(lane);
      setLane(&results[i], isWide, lane, bits);
    }
  }
  if (reached == 0) return clearResults(step);

  int source = first;
  while ((spoiled[source] & reached) == 0) ++source;
  // The compiler's copies of a variable are on no line of their own, unlike its marked reads.
  const Slot slot = instruction.slots[source];
  const auto& names = block_.device.program.functions[step.frame.function].variableNames;
  const auto named = names.find(slot);
  const bool isCopy = instruction.spread == Spread::Moves && named == names.end();
  const OriginId origin = isCopy ? originOf(step, source)
                          : named != names.end() && named->second.isStruct
                              ? originOfDeclaration(named->second.name)
                              : originOfRead(step, slot);
  for (int i = 0; i < first; ++i) setResult(step, i, results[i], origin);
}

void UnwrittenTracker::exchange(const Exchange& event) {
  const Collective kind = event.parties[0].instruction.collective;
  if (!block_.isAnalysed() || kind == Collective::Sync) return;
  const bool isShuffle = kind <= Collective::ShuffleXor;
  std::array<uint32_t, kLanes> given{};
  Mask spoiled = 0;
  OriginId givenOrigin = kWritten;
  for (const Step& party : event.parties) {
    const int value = party.instruction.results;
    forLanes(originOf(party, value) == kWritten ? 0 : party.lanes, [&](int lane) {
      const uint64_t bits = bitsOf(party, value, lane);
      if (bits == 0) return;
      given[lane] = static_cast<uint32_t>(bits);
      spoiled |= laneBit(lane);
      givenOrigin = originOfRead(party, party.instruction.slots[value]);
    });
  }

  for (const Step& party : event.parties) {
    LaneValues bits{};
    OriginId origin = givenOrigin;
    forLanes(party.lanes, [&](int lane) {
      const Mask members = event.members[lane] & event.present;
      const int from = event.from[lane];
      const bool isAbsent = isShuffle && !hasLane(members, from);
      setLane(&bits, false, lane,
              isAbsent                     ? ~0u
              : isShuffle                  ? given[from]
              : kind == Collective::Ballot ? spoiled & members
                                           : 0u - ((spoiled & members) != 0));
      if (!isAbsent) return;
      origin = originAt(party, [&] {
        return Fault{FaultKind::InvalidShuffle,
                     block_.actorOf(party, lane),
                     block_.actorOf(party, from),
                     {},
                     "absent-lane",
                     1,
                     {}};
      });
    });
    setResult(party, 0, bits, origin);
    if (party.instruction.results > 1) setResult(party, 1, isShuffle ? kNoBits : bits, origin);
  }
}

}  // namespace ws::emulator
