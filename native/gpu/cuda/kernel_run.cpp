#include "gpu/cuda/kernel_run.h"

#include "core/stopwatch.h"
#include "gpu/cuda/timer.h"

namespace ws {
namespace {

// A device array for a traced pass to write into.
template <class T>
class Notebook {
 public:
  Notebook(int64_t count, uint8_t blank)
      : count_(static_cast<size_t>(count)), memory_(allocate(Place::Device, bytes())) {
    gpu::fill(memory_.get(), blank, bytes());
  }

  T* data() const { return reinterpret_cast<T*>(memory_.get()); }

  std::vector<T> read() const {
    std::vector<T> entries(count_);
    gpu::copy(reinterpret_cast<std::byte*>(entries.data()), memory_.get(), bytes());
    return entries;
  }

 private:
  size_t bytes() const { return count_ * sizeof(T); }

  size_t count_;
  Allocation memory_;
};

dim3 toDim3(Index2 shape) {
  return {static_cast<unsigned>(shape.x), static_cast<unsigned>(shape.y)};
}

KernelFacts factsOf(const void* entry, int sharedBytes) {
  // CUDA loads a kernel when it is first used, and this may be its first use.
  cudaFuncAttributes attributes{};
  const Stopwatch loading;
  WS_CUDA(cudaFuncGetAttributes(&attributes, entry));
  const double loadMs =
      gpu::perDevice<std::map<const void*, double>>().emplace(entry, loading.ms()).first->second;
  return {attributes.numRegs, static_cast<int64_t>(attributes.sharedSizeBytes) + sharedBytes,
          static_cast<int64_t>(attributes.localSizeBytes), attributes.maxThreadsPerBlock, loadMs};
}

}  // namespace

void launchOrInspect(const LaunchOrder& order, const void* entry, void** arguments,
                     int sharedBytes) {
  if (order.inspect) {
    *order.inspect = factsOf(entry, sharedBytes);
    return;
  }
  // A block gets more than 48 KiB only if its kernel asks.
  if (sharedBytes > 0)
    WS_CUDA(cudaFuncSetAttribute(entry, cudaFuncAttributeMaxDynamicSharedMemorySize, sharedBytes));
  const dim3 grid = toDim3(order.grid);
  const dim3 block = toDim3(order.spec->geometry.block);
  WS_CUDA(cudaLaunchKernel(entry, grid, block, arguments, sharedBytes, gpu::stream()));
}

std::optional<KernelFacts> KernelRun::kernelFacts() {
  KernelFacts facts;
  launch_({.spec = &spec_, .inspect = &facts});
  return facts;
}

void KernelRun::enqueue(Range someUnits, Pass pass) {
  launchBlocks(blocksOf(someUnits), {.audited = pass == Pass::Verified});
}

// Covers a range of blocks with rectangles that the device accepts: whole rows of the grid where
// it can, and pieces of one row where it cannot. Each is trimmed to `gridColumns`.
void KernelRun::launchBlocks(Range blocks, LaunchOrder order, std::optional<Range> gridColumns) {
  const int64_t width = spec_.geometry.grid.x;
  const Range columns = gridColumns.value_or(Range{0, width});
  const Index2 limit = gpu::device().maxGrid;
  order.spec = &spec_;
  order.place = placement_.outputs;
  for (int64_t next = blocks.begin; next < blocks.end;) {
    const int64_t left = blocks.end - next;
    const Index2 first = {next % width, next / width};
    const bool wholeRows = first.x == 0 && left >= width && width <= limit.x;
    const Index2 size = wholeRows ? Index2{width, std::min(left / width, limit.y)}
                                  : Index2{std::min({left, width - first.x, limit.x}), 1};
    next += size.x * size.y;
    order.first = {std::max(first.x, columns.begin), first.y};
    order.grid = {std::min(first.x + size.x, columns.end) - order.first.x, size.y};
    if (order.grid.x > 0) launch_(order);
  }
}

void KernelRun::trace(const LaunchOrder& order, const Pace& pace) {
  restartResults(problem_, placement_.outputs);
  forEachSlice(pace, [&](Range someUnits) {
    launchBlocks(blocksOf(someUnits), order);
    gpu::synchronize();
  });
}

std::vector<uint64_t> KernelRun::writers(const Window& window, const Pace& pace) {
  const Notebook<uint64_t> found(window.height * window.width, 0xFF);
  trace({.writers = {found.data(), window, problem_.outputCols()}}, pace);
  return found.read();
}

BlockTrace KernelRun::blockTimes(int64_t mostBlocks, const Pace& pace) {
  const int64_t count = std::min(mostBlocks, blocksOf({0, units()}).size());
  const Notebook<BlockTimes> times(count, 0);
  trace({.times = times.data(), .timedBlocks = count}, pace);
  return {times.read(), gpu::timerStepNs()};
}

}  // namespace ws
