// Counts what each instruction has cost, and sums that for each line.
#pragma once

#include "emulator/analyses/access_cost.h"

namespace ws::emulator {

class CostCounter : public Observer {
 public:
  explicit CostCounter(const Program& program);

  void ran(uint32_t first, uint32_t end, Mask lanes) override;
  void branch(const Step& step, Mask taken) override;
  void access(const MemoryEvent& event) override;

  static std::vector<LineCost> byLine(const Device& device,
                                      std::span<const CostCounter* const> counters);

 private:
  // An instruction's next access is mostly its last one, shifted, and then costs the same as
  // when it last began at that byte of a sector.
  struct Pattern {
    const Region* region = nullptr;
    Mask lanes = 0;
    std::array<int64_t, kLanes> steps{};
    // A bit for each of `costs` that is known.
    uint32_t known = 0;
    std::array<AccessCost, 32> costs;
  };

  struct Counts {
    LineCost cost;
    Pattern last;
    // For each region, how far its accesses have been from their ideal.
    std::map<size_t, int64_t> excess;
  };

  // How many more warps, and lanes, have run an instruction than the one before it.
  struct Arrivals {
    int64_t warps = 0, lanes = 0;
  };

  Counts& countsOf(const Step& step);

  const Program& program_;
  std::vector<Arrivals> arrivals_;
  std::vector<std::unique_ptr<Counts>> counts_;
};

}  // namespace ws::emulator
