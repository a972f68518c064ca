#include "gpu/kernel/replay.h"

#include <mutex>

#include "core/settings.h"
#include "core/stopwatch.h"
#include "core/thread_pool.h"

namespace ws {
namespace {

constexpr int64_t kTasksPerCore = 8;
constexpr int64_t kMostThreadsPerTask = int64_t{1} << 16;

}  // namespace

Overrun Replayer::finish() {
  if (counters_) {
    auto* totals = address<unsigned long long>(*counters_);
    for (size_t i = 0; i < counters_->bytes() / sizeof *totals; ++i) totals[i] += totals_.at(i);
  }
  return {watch_.badReads, watch_.badWrites, watch_.reach};
}

void ReplayRun::begin() {
  stageArrays(problem_, placement());
  overrun_ = {};
}

double ReplayRun::work(Range blocks) {
  const Stopwatch stopwatch;
  replay(blocks, {});
  return stopwatch.ms();
}

std::vector<uint64_t> ReplayRun::writers(const Window& window, const Pace& pace) {
  std::vector<uint64_t> found(static_cast<size_t>(window.height * window.width), kNoWriter);
  const WriterLog log{found.data(), window, problem_.outputCols()};
  forEachSlice(pace, [&](Range blocks) { replay(blocks, log); });
  return found;
}

void ReplayRun::replay(Range blocks, const WriterLog& log) {
  // A launcher without blocks runs the set-up, and allocates while no other thread is about.
  Replayer first(spec_, {}, blocks.begin == 0, log);
  launch_(first);

  const int64_t threadsPerBlock = spec_.geometry.block.x * spec_.geometry.block.y;
  const int64_t grain = std::min(ceilDiv(blocks.size(), kTasksPerCore * settings().threads),
                                 ceilDiv(kMostThreadsPerTask, threadsPerBlock));
  std::mutex mutex;
  parallelChunks(blocks, grain, [&](Range chunk) {
    Replayer replayer(spec_, chunk, false, log);
    launch_(replayer);
    const std::lock_guard lock(mutex);
    overrun_.add(replayer.finish());
  });
}

}  // namespace ws
