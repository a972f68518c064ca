#include "cpu/cpu_run.h"

#include <cstring>

#include "core/stopwatch.h"
#include "core/thread_pool.h"

namespace ws {

double CpuRun::work(Range someUnits) {
  const Stopwatch stopwatch;
  compute_(someUnits);
  return stopwatch.ms();
}

double CpuRun::sampleKernel(const Pace& pace) {
  const std::vector<Array*> counters = problem_.arraysOf(Role::Sum);
  rouseThreads();
  const Stopwatch stopwatch;
  for (int64_t pass = 0; pass < pace.repeats; ++pass) {
    for (Array* array : counters) std::memset(array->at(Place::Host), 0, array->bytes());
    forEachSlice(pace, std::cref(compute_));
  }
  return stopwatch.ms() / static_cast<double>(pace.repeats);
}

}  // namespace ws
