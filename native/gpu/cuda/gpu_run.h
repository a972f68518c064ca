#pragma once

#include "gpu/cuda/device.h"
#include "runs/registry.h"

namespace ws {

// A run on the GPU. It moves the data and does the timing; a variant only says what to enqueue.
class GpuRun : public Run {
 public:
  GpuRun(Problem& problem, const RunSpec& spec);

  void begin() override;
  double work(Range someUnits) override;
  void collect() override;
  Placement placement() const override { return placement_; }

  std::optional<Copies> copies() const override;
  void workEndToEnd(const Pace& pace) override;

  double sampleKernel(const Pace& pace) override;
  double sampleEndToEnd(const Pace& pace) override;
  double sampleUnsynchronised(const Pace& pace) override;
  Profile profile(const Pace& pace) override;

 protected:
  enum class Pass { Verified, Timed };

  // Puts some units of work on gpu::stream().
  virtual void enqueue(Range someUnits, Pass pass) = 0;

  // One whole pass, waiting after each slice.
  void workThrough(const Pace& pace);

  // The same, from inputs on the host to results on the host.
  virtual void workWithCopies(const Pace& pace);
  // Copies an array to the device or back, and waits.
  virtual void carry(Array& array, Place from, Place to) { array.copy(from, to); }
  void clearOutputs();
  std::vector<Array*> inputsAndOutputs() const;

  Problem& problem_;
  const Placement placement_;
  // Where those copies start and end: Place::Host or Place::Pinned.
  const Place hostPlace_;

 private:
  bool managed() const { return placement_.outputs == Place::Managed; }
  // On Windows and in WSL, any launch first moves every managed page to the card.
  bool migratesAtLaunch() const { return managed() && !gpu::device().concurrentManagedAccess; }
  // Leaves the cache cold, and managed pages on the host.
  void startCold();
  void pinArrays();

  // The steps around the work, in their order.
  void returnPagesToHost();
  void bringInputs();
  void fetchOutputs();

  std::optional<Migration> countMigration(const Pace& pace);

  const bool prefetch_;
  const bool memset_;
};

// A variant that is a call to CUDA or to a library.
class CallsRun : public GpuRun {
 public:
  CallsRun(Problem& problem, const RunSpec& spec, int64_t units, std::function<void(Range)> call)
      : GpuRun(problem, spec), units_(units), call_(std::move(call)) {}

  int64_t units() const override { return units_; }

 private:
  void enqueue(Range someUnits, Pass) override { call_(someUnits); }

  int64_t units_;
  std::function<void(Range)> call_;
};

// `call(problem, place, range)` enqueues that range of `units(problem)` on the arrays at `place`.
template <class P, class Units, class Call>
Registered libraryVariant(const std::string& name, Units units, Call call) {
  return implement<P>(name, [=](P& problem, const RunSpec& spec) {
    const Place place = placementOf(spec).outputs;
    const auto bound = [&problem, place, call](Range range) { call(problem, place, range); };
    return std::make_unique<CallsRun>(problem, spec, std::invoke(units, problem), bound);
  });
}

}  // namespace ws
