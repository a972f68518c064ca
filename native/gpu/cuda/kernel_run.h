#pragma once

#include "gpu/cuda/gpu_run.h"
#include "runs/writer_log.h"

namespace ws {

// One launch: a rectangle of the grid, and what to record about it.
struct LaunchOrder {
  const RunSpec* spec = nullptr;
  Place place = Place::Device;
  Index2 first = {};
  Index2 grid = {};
  bool audited = false;
  // The items of the chunk that it belongs to, in a pass that has chunks.
  std::optional<Range> chunk = {};
  WriterLog writers = {};
  BlockTimes* times = nullptr;
  int64_t timedBlocks = 0;
  // If set, nothing is launched or allocated, and the kernel's facts are put here.
  KernelFacts* inspect = nullptr;

  bool traced() const { return writers.writers || times; }
};

// `sharedBytes` is the dynamic shared memory of each block.
void launchOrInspect(const LaunchOrder& order, const void* entry, void** arguments,
                     int sharedBytes);

// A kernel that can run a part of its grid. Its units are its blocks, numbered row by row.
class KernelRun : public GpuRun {
 public:
  using Launch = std::function<void(const LaunchOrder&)>;

  KernelRun(Problem& problem, const RunSpec& spec, Launch launch)
      : GpuRun(problem, spec), spec_(spec), launch_(std::move(launch)) {}

  int64_t units() const override { return spec_.geometry.grid.x * spec_.geometry.grid.y; }
  std::optional<KernelFacts> kernelFacts() override;
  std::vector<uint64_t> writers(const Window& window, const Pace& pace) override;
  BlockTrace blockTimes(int64_t mostBlocks, const Pace& pace) override;

 protected:
  virtual Range blocksOf(Range someUnits) const { return someUnits; }
  void launchBlocks(Range blocks, LaunchOrder order, std::optional<Range> gridColumns = {});

  RunSpec spec_;

 private:
  void enqueue(Range someUnits, Pass pass) override;
  void trace(const LaunchOrder& order, const Pace& pace);

  Launch launch_;
};

}  // namespace ws
