#include "emulator/analyses/warp_steps.h"

#include <algorithm>

#include "emulator/analyses/access_cost.h"

namespace ws::emulator {
namespace {

constexpr int64_t kTurns = 8;
constexpr size_t kMostSites = 128;

}  // namespace

WarpStep* StepRecorder::add(const Step& step, Access access, size_t region) {
  if (block_.ordinal() != ordinal_ || step.warp.index >= kWarps) return nullptr;
  const std::tuple key{step.instruction.place, access, region};
  if (sites_.size() == kMostSites && !sites_.count(key)) return nullptr;
  Site& site = sites_.try_emplace(key, Site{static_cast<int>(sites_.size())}).first->second;
  const int64_t turn = site.turns[step.warp.index]++;
  if (turn >= kTurns) return nullptr;

  WarpStep& kept = steps.emplace_back();
  kept.place = block_.device.program.places[step.instruction.place];
  kept.site = site.number;
  kept.warp = step.warp.index;
  kept.turn = turn;
  kept.access = access;
  kept.active = step.lanes;
  return &kept;
}

void StepRecorder::branch(const Step& step, Mask taken) {
  if (WarpStep* kept = add(step, Access::None, 0)) kept->taken = taken;
}

void StepRecorder::access(const MemoryEvent& event) {
  const Region& region = event.region;
  if (region.space != Space::Global && region.space != Space::Shared) return;
  WarpStep* kept = add(event, event.access, region.index);
  if (!kept) return;
  kept->space = region.space;
  kept->name = region.name;
  kept->accessBytes = event.bytes;
  std::copy_n(event.offsets, kLanes, kept->offsets.begin());
  const AccessCost cost = costOf(event);
  kept->cost = cost.cost;
  kept->idealCost = cost.ideal;
}

}  // namespace ws::emulator
