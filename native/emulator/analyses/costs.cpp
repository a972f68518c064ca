#include "emulator/analyses/costs.h"

#include <algorithm>

namespace ws::emulator {
namespace {

constexpr int64_t LineCost::*kSummed[] = {&LineCost::globalAccesses,
                                          &LineCost::sectors,
                                          &LineCost::idealSectors,
                                          &LineCost::sharedAccesses,
                                          &LineCost::wavefronts,
                                          &LineCost::idealWavefronts,
                                          &LineCost::conflicts,
                                          &LineCost::branches,
                                          &LineCost::divergentBranches,
                                          &LineCost::atomicLanes,
                                          &LineCost::collidingAtomicLanes,
                                          &LineCost::localAccesses};

}  // namespace

CostCounter::CostCounter(const Program& program)
    : program_(program),
      arrivals_(program.instructions.size() + 1),
      counts_(program.instructions.size()) {}

CostCounter::Counts& CostCounter::countsOf(const Step& step) {
  std::unique_ptr<Counts>& counts = counts_[&step.instruction - program_.instructions.data()];
  if (!counts) counts = std::make_unique<Counts>();
  return *counts;
}

void CostCounter::ran(uint32_t first, uint32_t end, Mask lanes) {
  const int active = lanes == kAllLanes ? kLanes : std::popcount(lanes);
  ++arrivals_[first].warps;
  --arrivals_[end].warps;
  arrivals_[first].lanes += active;
  arrivals_[end].lanes -= active;
}

void CostCounter::branch(const Step& step, Mask taken) {
  LineCost& cost = countsOf(step).cost;
  ++cost.branches;
  cost.divergentBranches += taken != 0 && taken != step.lanes;
}

void CostCounter::access(const MemoryEvent& event) {
  const Space space = event.region.space;
  if (space == Space::Constant || event.instruction.isOfParameter) return;
  auto& [cost, last, excess] = countsOf(event);
  if (space == Space::Local) return void(++cost.localAccesses);

  // A shift by whole sectors, or by whole words across the banks, changes nothing.
  const int64_t start = event.offsets[0];
  const int64_t misalignment = start % (space == Space::Shared ? 4 : 32);
  int64_t differences = 0;
  for (int lane = 0; lane < kLanes; ++lane)
    differences |= (event.offsets[lane] - start) ^ last.steps[lane];
  if (differences != 0 || last.region != &event.region || last.lanes != event.lanes) {
    last.region = &event.region;
    last.lanes = event.lanes;
    last.known = 0;
    for (int lane = 0; lane < kLanes; ++lane) last.steps[lane] = event.offsets[lane] - start;
  }

  AccessCost& counted = last.costs[misalignment];
  if (!(last.known >> misalignment & 1)) counted = costOf(event);
  last.known |= 1u << misalignment;
  int64_t beyondIdeal = counted.conflicts;
  if (space == Space::Shared) {
    ++cost.sharedAccesses;
    cost.wavefronts += counted.cost;
    cost.idealWavefronts += counted.ideal;
    cost.conflicts += counted.conflicts;
  } else {
    ++cost.globalAccesses;
    cost.sectors += counted.cost;
    cost.idealSectors += counted.ideal;
    beyondIdeal = counted.cost - counted.ideal;
    if (event.access == Access::Atomic) {
      cost.atomicLanes += std::popcount(event.lanes);
      cost.collidingAtomicLanes += counted.repeats;
      beyondIdeal += counted.repeats;
    }
  }
  if (beyondIdeal > 0) excess[event.region.index] += beyondIdeal;
}

std::vector<LineCost> CostCounter::byLine(const Device& device,
                                          std::span<const CostCounter* const> counters) {
  const Program& program = device.program;
  std::map<std::pair<std::string, int>, Counts> lines;
  Arrivals running;
  for (size_t i = 0; i < program.instructions.size(); ++i) {
    for (const CostCounter* counter : counters) {
      running.warps += counter->arrivals_[i].warps;
      running.lanes += counter->arrivals_[i].lanes;
    }
    const Instruction& instruction = program.instructions[i];
    if (running.warps == 0 || instruction.isSynthetic) continue;
    const Line& place = program.places[instruction.place];
    Counts& line = lines[{place.file, place.line}];
    line.cost.instructions += running.warps;
    line.cost.activeLanes += running.lanes;
    if (instruction.isDouble) line.cost.doubleInstructions += running.warps;
    for (const CostCounter* counter : counters) {
      const Counts* counts = counter->counts_[i].get();
      if (!counts) continue;
      for (const auto field : kSummed) line.cost.*field += counts->cost.*field;
      for (const auto& [region, excess] : counts->excess) line.excess[region] += excess;
    }
  }

  std::vector<LineCost> costs;
  for (const auto& [place, line] : lines) {
    LineCost& cost = costs.emplace_back(line.cost);
    std::tie(cost.file, cost.line) = place;
    const auto worst =
        std::max_element(line.excess.begin(), line.excess.end(),
                         [](const auto& a, const auto& b) { return a.second < b.second; });
    if (worst != line.excess.end()) cost.costliestName = device.regions[worst->first].name;
  }
  return costs;
}

}  // namespace ws::emulator
