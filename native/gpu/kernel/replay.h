// Runs a simple kernel on the CPU, for every block and thread of its launch.
#pragma once

#include <array>
#include <functional>

#include "gpu/kernel/arguments.h"
#include "gpu/kernel/checked.h"
#include "gpu/kernel/thread.h"
#include "runs/run.h"

namespace ws {

// The launcher of a replay. See gpu/kernel/arguments.h.
class Replayer {
 public:
  Replayer(const RunSpec& spec, Range blocks, bool settingUp, const WriterLog& log)
      : geometry_(spec.geometry),
        blocks_(blocks),
        settingUp_(settingUp),
        guard_(spec.params.flag("guard")) {
    watch_.log = log;
  }

  bool guard() const { return guard_; }

  template <class T>
  T* address(Array& array) {
    return array.at<T>(Place::Host);
  }
  template <class T>
  CheckedInput<T> read(Array& array) {
    return {address<T>(array), static_cast<int64_t>(array.bytes() / sizeof(T)), &watch_};
  }
  template <class T>
  CheckedOutput<T> write(Array& array) {
    return {address<T>(array), static_cast<int64_t>(array.bytes() / sizeof(T)), &watch_};
  }
  Counter counter(Array& array, size_t slot) {
    counters_ = &array;
    return {&totals_.at(slot)};
  }
  Counter auditCounter(Array& array, size_t slot) { return counter(array, slot); }

  template <class Body, class... Args>
  void setUp(int64_t count, Body body, Args... args) {
    for (int64_t i = 0; settingUp_ && i < count; ++i) body(i, args...);
  }

  template <class Body, class... Args>
  void threads(Body body, Args... args) {
    Thread t{geometry_.grid, {}, geometry_.block, {}};
    for (int64_t block = blocks_.begin; block < blocks_.end; ++block) {
      t.blockIdx = {block % t.gridDim.x, block / t.gridDim.x};
      unsigned thread = 0;
      for (t.threadIdx.y = 0; t.threadIdx.y < t.blockDim.y; ++t.threadIdx.y) {
        for (t.threadIdx.x = 0; t.threadIdx.x < t.blockDim.x; ++t.threadIdx.x) {
          watch_.writer = packWriter(block, thread++, kNoSm);
          body(t, args...);
        }
      }
    }
  }

  // Adds this launcher's counters to the problem's, and returns the bad accesses that it saw.
  Overrun finish();

 private:
  Geometry geometry_;
  Range blocks_;
  bool settingUp_;
  bool guard_;
  Watch watch_;
  Array* counters_ = nullptr;
  std::array<unsigned long long, 4> totals_{};
};

class ReplayRun : public Run {
 public:
  ReplayRun(Problem& problem, RunSpec spec, std::function<void(Replayer&)> launch)
      : problem_(problem), spec_(std::move(spec)), launch_(std::move(launch)) {}

  int64_t units() const override { return spec_.geometry.grid.x * spec_.geometry.grid.y; }
  void begin() override;
  double work(Range blocks) override;
  void collect() override {}
  Overrun stoppedOverrun() const override { return overrun_; }
  std::vector<uint64_t> writers(const Window& window, const Pace& pace) override;

 private:
  void replay(Range blocks, const WriterLog& log);

  Problem& problem_;
  RunSpec spec_;
  std::function<void(Replayer&)> launch_;
  Overrun overrun_;
};

}  // namespace ws
