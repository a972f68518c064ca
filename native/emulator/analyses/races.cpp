#include "emulator/analyses/races.h"

namespace ws::emulator {
namespace {

using Kind = Stamp::Kind;

constexpr size_t kMostPendingReads = 4096;

Kind kindOf(const MemoryEvent& event) {
  const Signal signal = event.instruction.signal;
  if (event.access == Access::Atomic) return Kind::Atomic;
  if (event.access == Access::Load) return signal == Signal::Poll ? Kind::Poll : Kind::Read;
  return signal == Signal::None ? Kind::Write : Kind::VolatileWrite;
}

bool isWrite(Kind kind) { return kind >= Kind::Write; }

Access accessOf(Kind kind) {
  return isWrite(kind) ? Access::Store : kind == Kind::Atomic ? Access::Atomic : Access::Load;
}

bool conflict(const Stamp& a, const Stamp& b) {
  if ((a.bytes & b.bytes) == 0 || (a.kind < Kind::Atomic && b.kind < Kind::Atomic)) return false;
  return !a.isSignal() || !b.isSignal() || (isWrite(a.kind) && isWrite(b.kind));
}

// Calls `visit(lane, word)` with `stamp` set for that lane and word.
template <class Offset, class Visit>
void forEachWord(Mask lanes, const Offset* offsets, int bytes, Stamp& stamp, Visit visit) {
  const int firstThread = stamp.thread;
  forLanes(lanes, [&](int lane) {
    stamp.thread = static_cast<uint16_t>(firstThread + lane);
    forWords(offsets[lane], bytes, [&](int64_t word, uint8_t bytesOfWord) {
      stamp.bytes = bytesOfWord;
      visit(lane, word);
    });
  });
}

}  // namespace

GlobalStamps::GlobalStamps(const Device& device) {
  for (const Region& region : device.regions) {
    writes.emplace_back(region.isWritableGlobal() ? region.bytes : 0);
    readers.emplace_back(region.isWritableGlobal() ? region.bytes : 0);
  }
}

RaceDetector::RaceDetector(Block& block, GlobalStamps& global)
    : block_(block),
      global_(global),
      ordering_(block.device.isSerial ? global.timeline : ownTimeline_, block.device.threads),
      shared_(block.regions().size()) {
  for (const Region& region : block.regions()) {
    if (region.space == Space::Shared) sharedRegions_.push_back(region.index);
  }
}

void RaceDetector::startBlock() {
  ordering_.startBlock(block_.ordinal(), block_.device.isSerial);
  forgetSinceBarrier();
}

void RaceDetector::barrier() {
  ordering_.barrier();
  forgetSinceBarrier();
}

void RaceDetector::forgetSinceBarrier() {
  for (const size_t region : sharedRegions_) {
    shared_[region].isChanged = false;
    shared_[region].pending.clear();
  }
}

void RaceDetector::access(const MemoryEvent& event) {
  const bool inShared = event.region.space == Space::Shared;
  if (!inShared && !event.region.isWritableGlobal()) return;
  const Kind kind = kindOf(event);
  const Stamp stamp{ordering_.now(),
                    block_.ordinal(),
                    static_cast<uint16_t>(event.warp.threadOf(0)),
                    event.instruction.place,
                    event.frame.context,
                    kind,
                    0};
  inShared ? accessShared(event, stamp) : accessGlobal(event, stamp);
  if (kind == Kind::Atomic || kind == Kind::VolatileWrite) ordering_.signal(event);
  if (kind == Kind::Poll || (kind == Kind::Atomic && event.instruction.resultIsUsed))
    ordering_.listen(event);
}

// A word that blocks on several cores touch is only read, or only summed, and so has no race.
void RaceDetector::accessGlobal(const MemoryEvent& event, Stamp stamp) {
  Paged<Stamp>& writes = global_.writes[event.region.index];
  Paged<Readers>& readers = global_.readers[event.region.index];
  forEachWord(event.lanes & event.alone, event.offsets, event.bytes, stamp,
              [&](int lane, int64_t word) {
                if (const Stamp* write = writes.find(word)) check(event, lane, stamp, *write);
                if (const Readers* both = readers.find(word)) {
                  for (const Stamp& reader : *both) check(event, lane, stamp, reader);
                }
                if (isWrite(stamp.kind)) {
                  writes[word] = stamp;
                } else {
                  remember(stamp, readers[word], false);
                }
              });
}

void RaceDetector::accessShared(const MemoryEvent& event, Stamp stamp) {
  SharedStamps& stamps = shared_[event.region.index];
  if (stamps.writes.empty()) {
    stamps.writes.resize(event.region.bytes / 4 + 1);
    stamps.readers.resize(stamps.writes.size());
  }
  if (event.access == Access::Load && !stamps.isChanged) {
    if (stamps.pending.size() == kMostPendingReads) stampPending(stamps);
    PendingRead& read =
        stamps.pending.emplace_back(PendingRead{stamp, event.lanes, event.bytes, {}});
    for (int lane = 0; lane < kLanes; ++lane)
      read.offsets[lane] = static_cast<uint32_t>(event.offsets[lane]);
    return;
  }
  stampPending(stamps);
  stamps.isChanged = true;
  forEachWord(event.lanes, event.offsets, event.bytes, stamp, [&](int lane, int64_t word) {
    Readers& readers = stamps.readers[word];
    for (const Stamp* earlier : {&stamps.writes[word], &readers[0], &readers[1]}) {
      if (!ordering_.isBeforeBarrier(*earlier)) check(event, lane, stamp, *earlier);
    }
    if (isWrite(stamp.kind)) {
      stamps.writes[word] = stamp;
    } else {
      remember(stamp, readers, true);
    }
  });
}

void RaceDetector::stampPending(SharedStamps& stamps) {
  for (auto& [stamp, lanes, bytes, offsets] : stamps.pending) {
    forEachWord(lanes, offsets.data(), bytes, stamp, [&, &read = stamp](int, int64_t word) {
      remember(read, stamps.readers[word], true);
    });
  }
  stamps.pending.clear();
}

// A reader that comes before this one has no race that this one lacks, and so gives way to it.
// Of three, those from different warps stay, which __syncwarp() cannot both order.
void RaceDetector::remember(const Stamp& stamp, Readers& readers, bool inShared) const {
  for (Stamp& reader : readers) {
    const bool isStale = reader.time == 0 || (inShared && ordering_.isBeforeBarrier(reader));
    if (!isStale && !ordering_.precedes(reader, stamp.thread)) continue;
    // The same thread's read of another byte of the word still counts.
    const bool adds = !isStale && reader.time == stamp.time && reader.thread == stamp.thread;
    const uint8_t bytes = stamp.bytes | (adds && reader.kind == stamp.kind ? reader.bytes : 0);
    reader = stamp;
    reader.bytes = bytes;
    return;
  }
  const auto inOneWarp = [](const Stamp& a, const Stamp& b) {
    return a.ordinal == b.ordinal && a.thread / kLanes == b.thread / kLanes;
  };
  const bool addsBlock =
      readers[0].ordinal == readers[1].ordinal && readers[0].ordinal != stamp.ordinal;
  if (inOneWarp(readers[0], readers[1]) || addsBlock) readers[1] = stamp;
}

void RaceDetector::check(const MemoryEvent& event, int lane, const Stamp& stamp,
                         const Stamp& earlier) {
  if (!conflict(stamp, earlier) || ordering_.precedes(earlier, stamp.thread)) return;
  const bool isSameValue =
      isWrite(stamp.kind) && isWrite(earlier.kind) && hasLane(event.unchanged, lane);
  const FaultKind kind = isSameValue ? FaultKind::SameValueRace : FaultKind::Race;
  const FaultLog::Cause cause{kind, stamp.place, earlier.place,
                              static_cast<int>(event.region.index)};
  block_.faults.add(cause, stamp.ordinal, 1, [&] {
    const Actor other = block_.device.actor(earlier.ordinal, earlier.thread, earlier.place,
                                            earlier.context, accessOf(earlier.kind));
    return Fault{
        kind, block_.actorOf(event, lane, event.access), other, event.locationOf(lane), "", 1, {}};
  });
}

}  // namespace ws::emulator
