#include "harness/thread_pool.h"

#include <atomic>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

#include "harness/job.h"
#include "harness/settings.h"
#include "harness/stopwatch.h"

namespace ws {
namespace {

// Waking a sleeping thread takes tens of microseconds, which would swamp short parallel steps.
constexpr double kSpinMs = 0.2;

class Batch {
 public:
  Batch(int64_t count, const std::function<void(int64_t)>& task) : count_(count), task_(task) {}

  void drain() {
    for (int64_t index = next_++; index < count_; index = next_++) {
      if (!failed_.load()) attempt(index);
      job::setProgress(static_cast<double>(++done_) / static_cast<double>(count_));
    }
  }

  void finish() {
    while (done_.load() < count_) std::this_thread::yield();
    if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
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
  // Dangles once the batch is finished. A late worker then finds no index left to call it with.
  const std::function<void(int64_t)>& task_;
  std::atomic<int64_t> next_{0};
  std::atomic<int64_t> done_{0};
  std::atomic<bool> failed_{false};
  std::exception_ptr error_;
};

class Pool {
 public:
  explicit Pool(int threads) {
    for (int i = 1; i < threads; ++i) std::thread([this] { serve(); }).detach();
  }

  void run(const std::shared_ptr<Batch>& batch) {
    {
      const std::lock_guard lock(mutex_);
      batch_ = batch;
      ++generation_;
    }
    wake_.notify_all();
    batch->drain();
    batch->finish();
  }

 private:
  [[noreturn]] void serve() {
    uint64_t seen = 0;
    for (;;) {
      const Stopwatch idle;
      while (generation_.load() == seen && idle.ms() < kSpinMs) std::this_thread::yield();
      std::unique_lock lock(mutex_);
      wake_.wait(lock, [&] { return generation_.load() != seen; });
      seen = generation_.load();
      const std::shared_ptr<Batch> batch = batch_;
      lock.unlock();
      batch->drain();
    }
  }

  std::mutex mutex_;
  std::condition_variable wake_;
  std::atomic<uint64_t> generation_{0};
  std::shared_ptr<Batch> batch_;
};

}  // namespace

void parallelFor(int64_t count, const std::function<void(int64_t)>& task) {
  job::throwIfCancelled();
  if (count == 1) return task(0);
  // Never destroyed: its threads may still be running when the process exits.
  static auto* pool = new Pool(settings().threads);
  pool->run(std::make_shared<Batch>(count, task));
}

}  // namespace ws
