#pragma once

#include <algorithm>
#include <functional>

#include "core/range.h"

namespace ws {

// Runs task(0) to task(count - 1) on all cores and waits for them. Reports progress, stops between
// tasks when the job is cancelled, and rethrows the first exception. Calls must not nest.
void parallelFor(int64_t count, const std::function<void(int64_t)>& task);

// The same, where neighbouring tasks share data. Each core works through a stretch of its own,
// and only then helps with the others'.
void parallelStretches(int64_t count, const std::function<void(int64_t)>& task);

// Wakes the threads, so that work which is about to be timed does not wait for them.
void rouseThreads();

// Cuts a range into chunks of `grain` items. One chunk runs here, without waking any thread.
template <class Work>
void parallelChunks(Range range, int64_t grain, Work work) {
  if (range.size() <= grain) return work(range);
  parallelFor(ceilDiv(range.size(), grain), [&](int64_t chunk) {
    const int64_t begin = range.begin + chunk * grain;
    work(Range{begin, std::min(begin + grain, range.end)});
  });
}

}  // namespace ws
