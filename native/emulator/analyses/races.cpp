#include "emulator/analyses/races.h"

#include <algorithm>

namespace ws::emulator {
namespace {

using Kind = Stamp::Kind;

constexpr size_t kMostPendingReads = 4096;
// Neighbours take twelve times the room of their data.
constexpr int64_t kMostBytesWithNeighbours = 4 << 20;

Kind kindOf(const MemoryEvent& event) {
  const Signal signal = event.instruction.signal;
  if (event.access == Access::Atomic) return Kind::Atomic;
  const bool isLoad = event.access == Access::Load;
  if (signal == Signal::None) return isLoad ? Kind::Read : Kind::Write;
  if (signal == Signal::Poll) return Kind::Poll;
  return isLoad ? Kind::VolatileRead : Kind::VolatileWrite;
}

Access accessOf(const Stamp& stamp) {
  if (stamp.isWrite()) return Access::Store;
  return stamp.kind == Kind::Atomic ? Access::Atomic : Access::Load;
}

bool conflict(const Stamp& a, const Stamp& b) {
  if ((a.bytes & b.bytes) == 0 || (a.kind < Kind::Atomic && b.kind < Kind::Atomic)) return false;
  if (std::min(a.kind, b.kind) == Kind::VolatileRead && std::max(a.kind, b.kind) == Kind::Atomic)
    return false;
  return !a.isSignal() || !b.isSignal() || (a.isWrite() && b.isWrite());
}

// Whether something of the word's earlier writes will outlast this access.
bool leavesNeighbours(const Stamp& access, const Stamp& latest) {
  return access.isWrite() && access.bytes != 0xF && latest.isWrite() &&
         (latest.hasNeighbours || (latest.bytes & ~access.bytes) != 0);
}

// No two of them share a byte, and `write` has one, so there is always room.
void keepNeighbours(const Stamp& write, Stamp replaced, Neighbours& neighbours) {
  if (!replaced.hasNeighbours) neighbours = {};
  const auto cut = [&](Stamp& each) { each.bytes = each.bytes & ~write.bytes & 0xF; };
  std::ranges::for_each(neighbours, cut);
  cut(replaced);
  if (replaced.bytes == 0) return;
  *std::ranges::find_if(neighbours, [](const Stamp& each) { return each.bytes == 0; }) = replaced;
}

// Calls `visit(lane, word)` with `stamp` set for that lane and word.
template <class Offset, class Visit>
void forEachWord(Mask lanes, const Offset* offsets, int bytes, Stamp& stamp, Visit visit) {
  const int firstThread = stamp.thread;
  forLanes(lanes, [&](int lane) {
    stamp.thread = static_cast<uint16_t>(firstThread + lane);
    forWords(offsets[lane], bytes, [&](int64_t word, uint8_t bytesOfWord) {
      stamp.bytes = bytesOfWord & 0xF;
      visit(lane, word);
    });
  });
}

}  // namespace

GlobalStamps::GlobalStamps(const Device& device) {
  for (const Region& region : device.regions) {
    const int64_t bytes = region.isWritableGlobal() ? region.bytes : 0;
    latest.emplace_back(bytes);
    readers.emplace_back(bytes);
    neighbours.emplace_back(std::min(bytes, kMostBytesWithNeighbours));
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

void RaceDetector::fence(const Step& step) {
  ordering_.fence(step.instruction.fence);
  if (step.instruction.acquires) ordering_.acquire();
}

void RaceDetector::forgetSinceBarrier() {
  for (const size_t region : sharedRegions_) {
    shared_[region].isChanged = false;
    shared_[region].pending.clear();
  }
}

void RaceDetector::access(const MemoryEvent& event) {
  const bool inShared = event.region.space == Space::Shared;
  if (!inShared && event.region.tracking != Tracking::On) return;
  const Kind kind = kindOf(event);
  const Stamp stamp{
      ordering_.now(),         block_.ordinal(),    static_cast<uint16_t>(event.warp.threadOf(0)),
      event.instruction.place, event.frame.context, kind};
  inShared ? accessShared(event, stamp) : accessGlobal(event, stamp);
  if (kind == Kind::Atomic || kind == Kind::VolatileWrite) ordering_.signal(event);
  if (kind == Kind::Poll || (kind == Kind::Atomic && event.instruction.resultIsUsed))
    ordering_.listen(event);
  if (event.instruction.acquires) ordering_.acquire();
}

// A word that blocks on several cores touch is only read, or only summed, and so has no race.
void RaceDetector::accessGlobal(const MemoryEvent& event, Stamp stamp) {
  Paged<Stamp>& latestOf = global_.latest[event.region.index];
  Paged<Readers>& readers = global_.readers[event.region.index];
  Paged<Neighbours>& neighbours = global_.neighbours[event.region.index];
  stamp.isUnheard = stamp.kind == Kind::VolatileWrite;
  forEachWord(
      event.lanes & event.alone, event.offsets, event.bytes, stamp, [&](int lane, int64_t word) {
        Stamp& latest = latestOf[word];
        if (latest.time == 0) return void(latest = stamp);
        if (stamp.isSignal()) latest.isUnheard = 0;
        check(event, lane, stamp, latest);
        if (stamp.kind == Kind::Read && ordering_.mayMiss(latest) && conflict(stamp, latest) &&
            ordering_.precedes(latest, stamp.thread))
          report(event, lane, FaultKind::Race, latest, "stale");
        if (const Readers* both = readers.find(word)) {
          for (const Stamp& reader : *both) check(event, lane, stamp, reader);
        }
        if (latest.hasNeighbours) {
          for (const Stamp& write : neighbours[word]) check(event, lane, stamp, write);
        }
        const bool keeps = leavesNeighbours(stamp, latest) && 4 * word < kMostBytesWithNeighbours;
        if (keeps) keepNeighbours(stamp, latest, neighbours[word]);
        stampGlobal(stamp, latest, readers, word);
        if (keeps) latest.hasNeighbours = 1;
      });
}

void RaceDetector::stampGlobal(Stamp stamp, Stamp& latest, Paged<Readers>& readers,
                               int64_t word) const {
  // Whatever races with `lesser` also races with `greater`, if it is in order after both.
  const auto covers = [](const Stamp& greater, const Stamp& lesser) {
    return (lesser.bytes & ~greater.bytes) == 0 &&
           (greater.kind == Kind::Write || greater.kind == lesser.kind);
  };
  const bool replacesReader =
      !latest.isWrite() && covers(stamp, latest) && ordering_.precedes(latest, stamp.thread);
  if (!stamp.isWrite()) {
    const bool isAtOnce = latest.time == stamp.time && latest.ordinal == stamp.ordinal &&
                          latest.thread == stamp.thread;
    if (replacesReader) {
      latest = stamp;
    } else if (!isAtOnce || !covers(latest, stamp)) {
      remember(stamp, readers[word], false);
    }
    return;
  }

  const auto isRead = [](const Stamp& each) { return each.time != 0 && each.kind == Kind::Read; };
  const Readers* both = readers.find(word);
  stamp.followsRead =
      latest.followsRead || isRead(latest) || (both && std::ranges::any_of(*both, isRead));
  if (!latest.isWrite() && !replacesReader) {
    const auto free = std::ranges::find(readers[word], Time{0}, &Stamp::time);
    if (free != readers[word].end()) *free = latest;
  }
  latest = stamp;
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
    Stamp& latest = stamps.writes[word];
    const auto checkAgainst = [&](const Stamp& earlier) {
      if (!ordering_.isBeforeBarrier(earlier)) check(event, lane, stamp, earlier);
    };
    checkAgainst(latest);
    std::ranges::for_each(readers, checkAgainst);
    if (latest.hasNeighbours) std::ranges::for_each(stamps.neighbours[word], checkAgainst);
    if (!stamp.isWrite()) return remember(stamp, readers, true);

    const bool keeps = leavesNeighbours(stamp, latest);
    if (keeps) {
      stamps.neighbours.resize(stamps.writes.size());
      keepNeighbours(stamp, latest, stamps.neighbours[word]);
    }
    latest = stamp;
    latest.hasNeighbours = keeps;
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
    reader.bytes = bytes & 0xF;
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
  const bool isSameValue = stamp.isWrite() && earlier.isWrite() && hasLane(event.unchanged, lane);
  if (isSameValue) return report(event, lane, FaultKind::SameValueRace, earlier);
  const bool isUnfenced = earlier.isWrite() && event.access == Access::Load &&
                          ordering_.hasListenedSince(earlier, stamp.thread);
  report(event, lane, FaultKind::Race, earlier, isUnfenced ? "unfenced" : "");
}

void RaceDetector::report(const MemoryEvent& event, int lane, FaultKind kind, const Stamp& earlier,
                          const char* detail) {
  // The read and the write of a `+=` have one place.
  const bool areBothWrites = event.access == Access::Store && earlier.isWrite();
  const FaultLog::Cause cause{kind, event.instruction.place, earlier.place,
                              2 * static_cast<int>(event.region.index) + areBothWrites};
  block_.faults.add(cause, block_.ordinal(), 1, [&] {
    const Actor actor = block_.actorOf(event, lane, event.access);
    const Actor other = block_.device.actor(earlier.ordinal, earlier.thread, earlier.place,
                                            earlier.context, accessOf(earlier));
    return Fault{kind, actor, other, event.locationOf(lane), detail, 1, {}};
  });
}

}  // namespace ws::emulator
