#include "emulator/analyses/ordering.h"

#include <algorithm>
#include <utility>

#include "core/error.h"

namespace ws::emulator {

Time Ordering::tick() {
  if (timeline_.now == ~Time{0})
    throw Error(ws::Fault::Unavailable, "The kernel synchronises too often to be replayed");
  return ++timeline_.now;
}

Ordering::Links& Ordering::linksOf(int thread) {
  if (!std::exchange(hasLinks_, true)) links_.assign(threads_, {});
  return links_[thread];
}

void Ordering::startBlock(uint32_t ordinal, bool keepsReleases) {
  if (!keepsReleases) timeline_.releases.clear();
  ordinal_ = ordinal;
  barrier_ = tick();
  blockFence_ = deviceFence_ = acquired_ = anyListened_ = allListened_ = 0;
  hasLinks_ = false;
}

void Ordering::barrier() {
  barrier_ = tick();
  allListened_ = anyListened_;
}

// Only __syncwarp() orders memory. But a lane may pass on by a shuffle or a vote what it has heard.
void Ordering::exchange(const Exchange& event) {
  const bool ordersMemory = event.parties[0].instruction.collective == Collective::Sync;
  if (!ordersMemory && anyListened_ == allListened_) return;
  const Warp& warp = event.parties[0].warp;
  const Time time = ordersMemory ? tick() : 0;
  for (Mask left = event.present; left != 0;) {
    const Mask members = event.members[firstLane(left)] & event.present;
    left &= ~members;
    Links all;
    forLanes(members, [&](int lane) {
      const Links& links = linksOf(warp.threadOf(lane));
      all.listened = std::max(all.listened, links.listened);
      for (int i = 0; i < kLanes; ++i)
        all.syncedWith[i] = std::max(all.syncedWith[i], links.syncedWith[i]);
    });
    // As at a barrier, a lane that has ended counts as arrived.
    forLanes(members | ~warp.live, [&](int lane) { all.syncedWith[lane] = time; });
    forLanes(members, [&](int lane) {
      Links& links = linksOf(warp.threadOf(lane));
      links.listened = all.listened;
      if (ordersMemory) links.syncedWith = all.syncedWith, links.warpSync = time;
    });
  }
}

void Ordering::fence(Scope scope) {
  if (scope == Scope::None) return;
  blockFence_ = tick();
  if (scope == Scope::Device) deviceFence_ = blockFence_;
}

void Ordering::signal(const Step& step) {
  if (blockFence_ == 0) return;
  const Time time = tick();
  forLanes(step.lanes, [&](int lane) {
    const int thread = step.warp.threadOf(lane);
    Links& links = linksOf(thread);
    // It has said all this before.
    if (links.signalled > std::max({blockFence_, barrier_, links.warpSync})) return;
    links.signalled = time;
    timeline_.releases[ordinal_].push_back(
        {time, blockFence_, deviceFence_, barrier_, links.warpSync, static_cast<uint16_t>(thread)});
  });
}

void Ordering::listen(const Step& step) {
  anyListened_ = tick();
  forLanes(step.lanes,
           [&](int lane) { linksOf(step.warp.threadOf(lane)).listened = anyListened_; });
}

bool Ordering::isLinked(const Stamp& earlier, int thread) const {
  const Links& links = links_[thread];
  const bool inBlock = earlier.ordinal == ordinal_;
  const auto inWarpOf = [&](int other) { return earlier.thread / kLanes == other / kLanes; };
  if (inBlock && inWarpOf(thread) && earlier.time < links.syncedWith[earlier.thread % kLanes])
    return true;

  const Time listened = std::max(links.listened, allListened_);
  if (listened <= earlier.time) return false;
  if (earlier.isSignal() && !earlier.isUnheard) return true;
  const auto found = timeline_.releases.find(earlier.ordinal);
  if (found == timeline_.releases.end()) return false;
  const std::vector<Timeline::Release>& releases = found->second;
  auto release = std::partition_point(releases.begin(), releases.end(), [&](const auto& each) {
    return each.signalled <= earlier.time;
  });
  for (; release != releases.end() && release->signalled < listened; ++release) {
    const bool isFenced = earlier.time < (inBlock ? release->blockFence : release->deviceFence);
    const bool isKnown = earlier.thread == release->thread || earlier.time < release->barrier ||
                         (inWarpOf(release->thread) && earlier.time < release->warpSync);
    if (isFenced && isKnown) return true;
  }
  return false;
}

}  // namespace ws::emulator
