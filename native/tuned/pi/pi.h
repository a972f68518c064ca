#pragma once

#include "checking/problem.h"
#include "core/params.h"
#include "tuned/pi/tiling.h"

namespace ws::pi {

// Slots of Pi::counters.
constexpr size_t kHits = 0;
constexpr size_t kDrawn = 1;

// Count the random points of the unit square that fall inside the quarter circle.
class Pi : public Problem {
 public:
  static constexpr const char* kName = "pi";

  Pi(const Params& params, const Layout& arraysAndArguments);

  Check verify(bool ownStream) override;
  Tally tally() override;

  // How a CPU variant reports, from one thread at a time.
  void record(Tally share);

  const int64_t samples;
  const uint64_t seed;
  Array& counters;

 private:
  std::optional<TallyCheck> reference_;
};

}  // namespace ws::pi
