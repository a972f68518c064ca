#pragma once

#include "runs/registry.h"

namespace ws {

// Outputs above this size no longer fit in a typical last-level cache.
constexpr size_t kCacheBytes = size_t{32} << 20;

class CpuRun : public Run {
 public:
  CpuRun(Problem& problem, int64_t units, std::function<void(Range)> compute)
      : problem_(problem), units_(units), compute_(std::move(compute)) {}

  int64_t units() const override { return units_; }
  void begin() override { stageArrays(problem_, placement()); }
  double work(Range someUnits) override;
  void collect() override {}
  double sampleKernel(const Pace& pace) override;

 private:
  Problem& problem_;
  int64_t units_;
  std::function<void(Range)> compute_;
};

// Registers a CPU variant. `compute(problem, range)` does that range of `units(problem)`.
template <class P, class Units, class Compute>
Registered cpuVariant(const std::string& name, Units units, Compute compute) {
  return implement<P>(name, [=](P& problem, const RunSpec&) {
    const auto bound = [&problem, compute](Range range) { compute(problem, range); };
    return std::make_unique<CpuRun>(problem, std::invoke(units, problem), bound);
  });
}

}  // namespace ws
