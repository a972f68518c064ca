// Keeps the first few accesses and branches of a few warps, for a picture of their lanes.
#pragma once

#include "emulator/machine/block.h"

namespace ws::emulator {

class StepRecorder : public Observer {
 public:
  // It records the block with this ordinal alone.
  StepRecorder(const Block& block, uint32_t ordinal) : block_(block), ordinal_(ordinal) {}

  void branch(const Step& step, Mask taken) override;
  void access(const MemoryEvent& event) override;

  std::vector<WarpStep> steps;

 private:
  static constexpr int kWarps = 8;

  struct Site {
    int number;
    std::array<int64_t, kWarps> turns{};
  };

  // Null if there is enough of its kind.
  WarpStep* add(const Step& step, Access access, size_t region);

  const Block& block_;
  const uint32_t ordinal_;
  std::map<std::tuple<PlaceId, Access, size_t>, Site> sites_;
};

}  // namespace ws::emulator
