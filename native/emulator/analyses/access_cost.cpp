#include "emulator/analyses/access_cost.h"

#include <algorithm>

#include "core/range.h"

namespace ws::emulator {
namespace {

constexpr int kSectorBytes = 32;
constexpr int kBanks = 32;
constexpr int kRowBytes = 4 * kBanks;

// The different pieces of `unit` bytes, a power of two, that some lanes touch.
class Pieces {
 public:
  Pieces(const MemoryEvent& event, Mask lanes, int unit) {
    const int shift = std::countr_zero(static_cast<unsigned>(unit));
    forLanes(lanes, [&](int lane) { all_[count_++] = event.offsets[lane] >> shift; });
    if (!std::is_sorted(all_.begin(), all_.begin() + count_))
      std::sort(all_.begin(), all_.begin() + count_);
    count_ = static_cast<int>(std::unique(all_.begin(), all_.begin() + count_) - all_.begin());
  }

  int count() const { return count_; }
  int mostInOneColumn(int columns) const {
    std::array<int, kBanks> inColumn{};
    for (int i = 0; i < count_; ++i) ++inColumn[all_[i] & (columns - 1)];
    return *std::max_element(inColumn.begin(), inColumn.end());
  }

 private:
  std::array<int64_t, kLanes> all_{};
  int count_ = 0;
};

bool lanesPairUp(const MemoryEvent& event, int distance) {
  bool all = true;
  forLanes(event.lanes, [&](int lane) {
    const int other = lane ^ distance;
    all &= !hasLane(event.lanes, other) || event.offsets[other] == event.offsets[lane];
  });
  return all;
}

// Wide accesses go in parts of the warp. A part takes a wavefront for each word of its busiest
// bank.
void countWavefronts(const MemoryEvent& event, AccessCost& counts) {
  const int unit = std::max(event.bytes, 4);
  const bool sharesLoads =
      event.access == Access::Load && unit > 4 && (lanesPairUp(event, 1) || lanesPairUp(event, 2));
  const int partLanes = kRowBytes / unit * (sharesLoads ? 2 : 1);
  for (int first = 0; first < kLanes; first += partLanes) {
    const Mask part = event.lanes & static_cast<Mask>(lowBits(partLanes) << first);
    if (part == 0) continue;
    const int wavefronts = Pieces(event, part, unit).mostInOneColumn(kRowBytes / unit);
    counts.cost += wavefronts;
    counts.conflicts += wavefronts - 1;
  }
}

}  // namespace

AccessCost costOf(const MemoryEvent& event) {
  const bool inShared = event.region.space == Space::Shared;
  const int addresses = Pieces(event, event.lanes, event.bytes).count();
  AccessCost counts;
  counts.ideal =
      static_cast<int>(ceilDiv(addresses * event.bytes, inShared ? kRowBytes : kSectorBytes));
  counts.repeats = std::popcount(event.lanes) - addresses;
  if (inShared) {
    countWavefronts(event, counts);
  } else {
    counts.cost = Pieces(event, event.lanes, kSectorBytes).count();
  }
  return counts;
}

}  // namespace ws::emulator
