#include "gpu/cuda/gpu_run.h"

#include "core/settings.h"
#include "core/stopwatch.h"
#include "core/thread_pool.h"
#include "gpu/cuda/cupti.h"
#include "gpu/cuda/shared_memory.h"
#include "gpu/cuda/timer.h"

namespace ws {
namespace {

constexpr size_t kPageBytes = 4096;

// Reading one byte of each page makes the driver bring managed memory back to the host.
void touchPages(Array& array) {
  const volatile std::byte* data = array.at(Place::Managed);
  for (size_t offset = 0; offset < array.bytes(); offset += kPageBytes) {
    if (offset % (kPageBytes << 12) == 0) job::throwIfCancelled();
    [[maybe_unused]] const std::byte seen = data[offset];
  }
}

void prefetchAll(const std::vector<Array*>& arrays, Place to) {
  for (Array* array : arrays) gpu::prefetch(array->at(Place::Managed), array->bytes(), to);
  gpu::synchronize();
}

int64_t totalBytes(const std::vector<Array*>& arrays) {
  int64_t total = 0;
  for (const Array* array : arrays) total += static_cast<int64_t>(array->bytes());
  return total;
}

}  // namespace

GpuRun::GpuRun(Problem& problem, const RunSpec& spec)
    : problem_(problem),
      placement_(placementOf(spec)),
      hostPlace_(hostPlaceOf(spec)),
      prefetch_(spec.params.is("memory", std::string("prefetched"))),
      memset_(spec.params.is("memset", true)) {}

std::vector<Array*> GpuRun::inputsAndOutputs() const {
  std::vector<Array*> arrays = problem_.arraysOf(Role::Input);
  for (Array* result : problem_.results()) arrays.push_back(result);
  return arrays;
}

void GpuRun::returnPagesToHost() {
  if (!managed()) return;
  if (gpu::device().concurrentManagedAccess) return prefetchAll(inputsAndOutputs(), Place::Host);
  for (Array* array : inputsAndOutputs()) touchPages(*array);
}

void GpuRun::bringInputs() {
  if (prefetch_) prefetchAll(inputsAndOutputs(), Place::Device);
  if (managed()) return;
  for (Array* input : problem_.arraysOf(Role::Input)) carry(*input, hostPlace_, placement_.inputs);
}

void GpuRun::clearOutputs() {
  restartResults(problem_, placement_.outputs, hostPlace_);
  if (!memset_) return;
  for (Array* output : problem_.arraysOf(Role::Output)) {
    gpu::fill(output->at(placement_.outputs), 0, output->bytes());
  }
}

void GpuRun::fetchOutputs() {
  if (prefetch_) return prefetchAll(problem_.results(), Place::Host);
  for (Array* result : problem_.results()) {
    managed() ? touchPages(*result) : carry(*result, placement_.outputs, hostPlace_);
  }
}

// Pinning takes far longer than a pass, so a program does it once, and no timed pass may.
void GpuRun::pinArrays() {
  for (Array* input : problem_.arraysOf(Role::Input)) input->restore(Place::Pinned);
  for (Array* result : problem_.results()) result->at(Place::Pinned);
}

void GpuRun::begin() {
  if (hostPlace_ == Place::Pinned) pinArrays();
  if (managed()) cupti::prepare();
  // Pages start where a timed pass finds them, whatever ran before.
  returnPagesToHost();
  // A checked pass skips the memset, which would wipe out the poison.
  stageArrays(problem_, placement_);
  if (prefetch_) bringInputs();
  // A profiler is usually told to take the first launch.
  if (!settings().profiling) gpu::fillSharedMemory(problem_.poison == Poison::Ordinary ? 0x4B : 0);
}

double GpuRun::work(Range someUnits) {
  const Stopwatch stopwatch;
  enqueue(someUnits, Pass::Verified);
  gpu::synchronize();
  return stopwatch.ms();
}

void GpuRun::collect() {
  if (managed()) returnPagesToHost();
  for (Array* result : problem_.results()) result->copy(placement_.outputs, Place::Host);
}

void GpuRun::workThrough(const Pace& pace) {
  forEachSlice(pace, [&](Range slice) {
    enqueue(slice, Pass::Timed);
    gpu::synchronize();
  });
}

void GpuRun::workWithCopies(const Pace& pace) {
  bringInputs();
  clearOutputs();
  workThrough(pace);
  fetchOutputs();
}

std::optional<Copies> GpuRun::copies() const {
  if (managed()) return std::nullopt;
  return hostPlace_ == Place::Pinned ? Copies::Pinned : Copies::Pageable;
}

void GpuRun::workEndToEnd(const Pace& pace) {
  // Or a copy that is missing or late would go unseen, behind the right cells of an earlier pass.
  for (Array* input : problem_.arraysOf(Role::Input))
    input->fill(placement_.inputs, input->poison());
  for (Array* result : problem_.results()) result->fill(hostPlace_, result->poison());
  sampleEndToEnd(pace);
  for (Array* result : problem_.results()) result->copy(hostPlace_, placement_.outputs);
}

void GpuRun::startCold() {
  if (!migratesAtLaunch()) returnPagesToHost();
  gpu::flushL2();
  gpu::synchronize();
  // The flush is a launch too.
  if (migratesAtLaunch()) returnPagesToHost();
}

double GpuRun::sampleKernel(const Pace& pace) {
  if (migratesAtLaunch()) {
    // The device's timer starts behind a kernel of its own, which would move the pages unseen.
    startCold();
    clearOutputs();
    const Stopwatch stopwatch;
    workThrough(pace);
    return stopwatch.ms();
  }
  returnPagesToHost();
  if (prefetch_) bringInputs();
  clearOutputs();
  gpu::flushL2();
  double ms = 0;
  forEachSlice(pace,
               [&](Range slice) { ms += gpu::timeOnDevice([&] { enqueue(slice, Pass::Timed); }); });
  return ms;
}

double GpuRun::sampleEndToEnd(const Pace& pace) {
  startCold();
  if (copies() == Copies::Staged) rouseThreads();
  const Stopwatch stopwatch;
  workWithCopies(pace);
  return stopwatch.ms();
}

double GpuRun::sampleUnsynchronised(const Pace& pace) {
  clearOutputs();
  double ms = 0;
  forEachSlice(pace, [&](Range slice) {
    const Stopwatch stopwatch;
    enqueue(slice, Pass::Timed);
    ms += stopwatch.ms();
    gpu::synchronize();
  });
  return ms;
}

// CUPTI slows every fault down, so it gets passes of its own. It drops records without a word when
// faults come faster than it reads them. So it catches up after each slice of a pass, and passes
// repeat with finer slices until nothing is missing. They start coarse, because every launch adds a
// few groups of faults.
std::optional<Migration> GpuRun::countMigration(const Pace& pace) {
  constexpr int64_t kCoarsestBytes = 128 << 20;
  constexpr int64_t kFinestBytes = 4 << 20;
  const int64_t bytesIn = totalBytes(inputsAndOutputs());
  const bool mustFault = !prefetch_ && gpu::device().concurrentManagedAccess;

  for (int64_t sliceBytes = kCoarsestBytes; sliceBytes >= kFinestBytes; sliceBytes /= 2) {
    const Pace sliced{std::min(pace.slice, ceilDiv(units(), ceilDiv(bytesIn, sliceBytes)))};
    returnPagesToHost();
    const std::optional<Migration> seen = cupti::watchMigration([&] {
      bringInputs();
      clearOutputs();
      forEachSlice(sliced, [&](Range slice) {
        enqueue(slice, Pass::Timed);
        gpu::synchronize();
        cupti::catchUp();
      });
      fetchOutputs();
    });
    if (!seen) break;
    if (seen->bytesToDevice >= bytesIn && seen->bytesToHost >= totalBytes(problem_.results()) &&
        (seen->gpuFaultGroups > 0 || !mustFault))
      return seen;
  }
  return std::nullopt;
}

Profile GpuRun::profile(const Pace& pace) {
  Profile profile;
  double allocationMs = 0;
  for (const Array* array : inputsAndOutputs()) {
    allocationMs += array->allocationMs(placement_.outputs);
    if (hostPlace_ == Place::Pinned)
      profile.pinningMs = profile.pinningMs.value_or(0) + array->allocationMs(Place::Pinned);
  }
  profile.phases.push_back({"allocate", allocationMs});

  const auto phase = [&](const char* name, bool happens, const std::function<void()>& step) {
    const Stopwatch stopwatch;
    step();
    if (happens) profile.phases.push_back({name, stopwatch.ms()});
  };
  const bool copiesInputs = !managed() && !problem_.arraysOf(Role::Input).empty();
  returnPagesToHost();
  phase(prefetch_ ? "prefetch" : "copy-in", prefetch_ || copiesInputs, [&] { bringInputs(); });
  phase("clear", memset_, [&] { clearOutputs(); });
  phase("kernel", true, [&] { workThrough(pace); });
  phase(managed() ? "migrate-back" : "copy-back", true, [&] { fetchOutputs(); });

  if (managed()) profile.migration = countMigration(pace);
  return profile;
}

}  // namespace ws
