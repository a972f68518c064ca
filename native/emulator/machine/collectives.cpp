// What threads do together: shuffles, votes and matches within a warp, and barriers.
#include <algorithm>

#include "emulator/machine/block.h"

namespace ws::emulator {
namespace {

using enum Collective;
using Values = std::array<uint64_t, kLanes>;

const uint32_t* masksOf(const Step& step) {
  return step.operand<uint32_t>(step.instruction.operands() - 1);
}

bool isShuffle(Collective kind) { return kind >= ShuffleIndex && kind <= ShuffleXor; }

// As the PTX manual has it. Nothing if that lane lies outside the segment.
std::optional<int> shuffleSource(Collective kind, int lane, uint64_t step, uint64_t control) {
  const int by = step & 31, segment = control >> 8 & 31;
  const int lowest = lane & segment;
  const int limit = lowest | (static_cast<int>(control & 31) & ~segment);
  if (kind == ShuffleUp) return lane - by >= limit ? std::optional(lane - by) : std::nullopt;
  const int source = kind == ShuffleDown  ? lane + by
                     : kind == ShuffleXor ? lane ^ by
                                          : lowest | (by & ~segment);
  return source <= limit ? std::optional(source) : std::nullopt;
}

Mask lanesWith(const Values& values, Mask lanes, uint64_t value) {
  Mask found = 0;
  forLanes(lanes, [&](int lane) { found |= Mask{values[lane] == value} << lane; });
  return found;
}

uint32_t combined(Collective kind, uint32_t a, uint32_t b) {
  const auto isLess = static_cast<int32_t>(a) < static_cast<int32_t>(b);
  switch (kind) {
    case MinSigned:
      return isLess ? a : b;
    case MaxSigned:
      return isLess ? b : a;
    case MinUnsigned:
      return std::min(a, b);
    case MaxUnsigned:
      return std::max(a, b);
    case And:
      return a & b;
    case Or:
      return a | b;
    case Xor:
      return a ^ b;
    default:
      return a + b;
  }
}

uint32_t reduced(Collective kind, const Values& values, Mask members, int lane) {
  switch (kind) {
    case All:
      return lanesWith(values, members, 0) == 0;
    case Any:
      return lanesWith(values, members, 1) != 0;
    case Ballot:
      return lanesWith(values, members, 1);
    case Uniform:
      return lanesWith(values, members, values[lane]) == members;
    case MatchAny:
      return lanesWith(values, members, values[lane]);
    case MatchAll:
      return lanesWith(values, members, values[lane]) == members ? members : 0;
    default:
      auto total = static_cast<uint32_t>(values[lane]);
      forLanes(members & ~laneBit(lane), [&](int other) {
        total = combined(kind, total, static_cast<uint32_t>(values[other]));
      });
      return total;
  }
}

}  // namespace

// Threads that have ended are not waited for.
bool Block::hasAllMembers(const Step& step, Mask present) const {
  Mask wanted = 0;
  forLanes(step.lanes, [&](int lane) { wanted |= masksOf(step)[lane]; });
  return (wanted & step.warp.live & ~present) == 0;
}

void Block::exchange(std::span<const Step> parties) {
  const Collective kind = parties[0].instruction.collective;
  Exchange event{.parties = parties};
  Values values{};
  for (const Step& party : parties) {
    event.present |= party.lanes;
    forLanes(party.lanes, [&](int lane) {
      values[lane] = party.get(party.instruction.results, lane);
      event.members[lane] = masksOf(party)[lane] | laneBit(lane);
      if (hasLane(masksOf(party)[lane], lane)) return;
      faults.add({FaultKind::InvalidShuffle, party.instruction.place, 0, 1}, ordinal_, 1, [&] {
        return Fault{FaultKind::InvalidShuffle, actorOf(party, lane), {}, {}, "not-in-mask", 1, {}};
      });
    });
  }

  for (const Step& party : parties) {
    const int results = party.instruction.results;
    Mask lastMembers = 0;
    uint64_t result = 0;
    forLanes(results > 0 ? party.lanes : 0, [&](int lane) {
      const Mask members = event.members[lane] & event.present;
      bool holds = false;
      if (isShuffle(kind)) {
        const auto source =
            shuffleSource(kind, lane, party.get(results + 1, lane), party.get(results + 2, lane));
        event.from[lane] = source.value_or(lane);
        result = hasLane(members, event.from[lane]) ? values[event.from[lane]] : 0;
        holds = source.has_value();
      } else {
        if (members != lastMembers || kind == MatchAny)
          result = reduced(kind, values, members, lane);
        lastMembers = members;
        holds = result != 0;
      }
      party.set(0, lane, result);
      if (results > 1) party.set(1, lane, holds);
    });
  }
  notify(&Observer::exchange, event);
}

// Lets go the paths that wait only for each other. If the warp `isStuck`, some go on without that.
bool Block::resumeCollective(Warp& warp, bool isStuck) {
  const auto resume = [&](const std::vector<Path*>& paths) {
    std::vector<Step> parties;
    for (const Path* path : paths) parties.push_back(stepOf(warp, *path));
    exchange(parties);
    for (Path* path : paths) path->state = Path::State::Ready, ++path->next;
    return true;
  };

  Path* firstWaiting = nullptr;
  for (Path& waiting : warp.paths) {
    if (waiting.state != Path::State::AtCollective) continue;
    if (!firstWaiting) firstWaiting = &waiting;
    const Collective kind = stepOf(warp, waiting).instruction.collective;
    std::vector<Path*> group;
    for (Path& path : warp.paths) {
      if (path.state == waiting.state && stepOf(warp, path).instruction.collective == kind)
        group.push_back(&path);
    }
    for (size_t dropped = 1; dropped > 0;) {
      Mask present = 0;
      for (const Path* path : group) present |= path->lanes;
      dropped = std::erase_if(
          group, [&](Path* path) { return !hasAllMembers(stepOf(warp, *path), present); });
    }
    if (!group.empty()) return resume(group);
  }
  if (!firstWaiting || !isStuck) return false;

  const Step step = stepOf(warp, *firstWaiting);
  Mask wanted = 0;
  forLanes(step.lanes, [&](int lane) { wanted |= masksOf(step)[lane]; });
  for (const Path& path : warp.paths) {
    const Mask missing = path.lanes & wanted & ~step.lanes;
    if (missing == 0) continue;
    const Step elsewhere = stepOf(warp, path);
    faults.add({FaultKind::InvalidShuffle, step.instruction.place, 0, 2}, ordinal_, 1, [&] {
      return Fault{FaultKind::InvalidShuffle,
                   actorOf(step, firstLane(step.lanes)),
                   actorOf(elsewhere, firstLane(missing)),
                   {},
                   "unmet",
                   1,
                   {}};
    });
  }
  return resume({firstWaiting});
}

// Every thread that has not ended is at a barrier.
void Block::releaseBarrier() {
  std::optional<Step> first;
  int threads = 0, agreeing = 0;
  for (Warp& warp : warps_) {
    for (const Path& path : warp.paths) {
      const Step step = stepOf(warp, path);
      threads += std::popcount(step.lanes);
      if (step.instruction.results > 0)
        agreeing += std::popcount(step.lanes & lanesWhere(step.operand<uint32_t>(1)));
      if (!first) first.emplace(step);
      const PlaceId place = step.instruction.place, firstPlace = first->instruction.place;
      if (place == firstPlace && step.frame.context == first->frame.context) continue;
      faults.add({FaultKind::BarrierDivergence, firstPlace, place, 0}, ordinal_, 1, [&] {
        return Fault{FaultKind::BarrierDivergence,
                     actorOf(*first, firstLane(first->lanes)),
                     actorOf(step, firstLane(step.lanes)),
                     {},
                     "",
                     1,
                     {}};
      });
    }
  }
  for (Warp& warp : warps_) {
    for (Path& path : warp.paths) {
      const Step step = stepOf(warp, path);
      const Collective kind = step.instruction.collective;
      const int result = kind == Count ? agreeing
                         : kind == All ? agreeing == threads
                                       : agreeing > 0;
      forLanes(step.instruction.results > 0 ? step.lanes : 0,
               [&](int lane) { step.set(0, lane, result); });
      path.state = Path::State::Ready;
      ++path.next;
    }
  }
  earlyExit_ = firstExit_;
  notify(&Observer::barrier);
}

}  // namespace ws::emulator
