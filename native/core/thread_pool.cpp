#include "core/thread_pool.h"

#include <atomic>
#include <condition_variable>
#include <exception>
#include <limits>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "core/job.h"
#include "core/settings.h"
#include "core/stopwatch.h"

#ifdef WS_X86_SIMD
#include <emmintrin.h>
#endif

namespace ws {
namespace {

// Waking a sleeping thread takes tens of microseconds, which would swamp short parallel steps.
constexpr double kSpinMs = 1;

// Spins until `ready` or for `ms`. Now and then it gives way, in case threads outnumber cores.
template <class Ready>
bool spinUntil(Ready ready, double ms = std::numeric_limits<double>::infinity()) {
  const Stopwatch waiting;
  for (unsigned turn = 1; !ready(); ++turn) {
#ifdef WS_X86_SIMD
    _mm_pause();
#endif
    if (turn % 1024 != 0) continue;
    if (waiting.ms() > ms) return false;
    std::this_thread::yield();
  }
  return true;
}

class Batch {
 public:
  Batch(int64_t count, const std::function<void(int64_t)>& task) : count_(count), task_(task) {}

  void drain() {
    for (int64_t index = next_++; index < count_; index = next_++) {
      if (!failed_.load()) attempt(index);
      job::setProgress(static_cast<double>(index) / static_cast<double>(count_));
    }
  }

  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  void attempt(int64_t index) {
    try {
      job::throwIfCancelled();
      task_(index);
    } catch (...) {
      if (!failed_.exchange(true)) error_ = std::current_exception();
    }
  }

  const int64_t count_;
  const std::function<void(int64_t)>& task_;
  std::atomic<int64_t> next_{0};
  std::atomic<bool> failed_{false};
  std::exception_ptr error_;
};

class Pool {
 public:
  explicit Pool(int threads) {
    for (int i = 1; i < threads; ++i) std::thread([this] { serve(); }).detach();
  }

  void run(Batch& batch) {
    batch_ = &batch;
    announce();
    batch.drain();
    batch_ = nullptr;
    spinUntil([&] { return visitors_ == 0; });
    batch.rethrow();
  }

  void rouse() {
    announce();
    spinUntil([&] { return sleepers_ == 0; }, kSpinMs / 2);
  }

 private:
  void announce() {
    ++generation_;
    if (sleepers_ == 0) return;
    const std::lock_guard lock(mutex_);
    wake_.notify_all();
  }

  [[noreturn]] void serve() {
    uint64_t seen = 0;
    const auto hasNews = [&] { return generation_ != seen; };
    for (;;) {
      if (!spinUntil(hasNews, kSpinMs)) {
        std::unique_lock lock(mutex_);
        ++sleepers_;
        wake_.wait(lock, hasNews);
        --sleepers_;
      }
      seen = generation_;
      // A batch lives until it has been withdrawn and has no visitor.
      ++visitors_;
      if (Batch* batch = batch_) batch->drain();
      --visitors_;
    }
  }

  std::mutex mutex_;
  std::condition_variable wake_;
  std::atomic<uint64_t> generation_{0};
  std::atomic<Batch*> batch_{nullptr};
  std::atomic<int> sleepers_{0};
  std::atomic<int> visitors_{0};
};

Pool& pool() {
  // Never destroyed: its threads may still be running when the process exits.
  static auto* instance = new Pool(settings().threads);
  return *instance;
}

}  // namespace

void parallelFor(int64_t count, const std::function<void(int64_t)>& task) {
  job::throwIfCancelled();
  if (count == 1) return task(0);
  Batch batch(count, task);
  pool().run(batch);
}

void parallelStretches(int64_t count, const std::function<void(int64_t)>& task) {
  const int64_t stretches = std::min<int64_t>(count, settings().threads);
  std::vector<std::atomic<int64_t>> taken(static_cast<size_t>(stretches));
  parallelFor(stretches, [&](int64_t own) {
    for (int64_t turn = 0; turn < stretches; ++turn) {
      const int64_t stretch = (own + turn) % stretches;
      const Range tasks{count * stretch / stretches, count * (stretch + 1) / stretches};
      for (int64_t index; (index = tasks.begin + taken[stretch]++) < tasks.end;) task(index);
    }
  });
}

void rouseThreads() { pool().rouse(); }

}  // namespace ws
