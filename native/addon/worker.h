#pragma once

#include <napi.h>

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

namespace ws::addon {

// The one thread on which all native work runs, in the order in which it was asked for. CUDA's
// current device belongs to a thread, so Node's own pool would not do.
class Worker {
 public:
  // Back on the JavaScript thread, turns a job's result into a value.
  using Answer = std::function<Napi::Value(Napi::Env)>;

  explicit Worker(Napi::Env env);

  Napi::Promise submit(Napi::Env env, std::function<Answer()> job);

 private:
  struct Task {
    std::function<Answer()> job;
    Napi::Promise::Deferred deferred;
  };

  [[noreturn]] void serve();
  void perform(const Task& task);

  Napi::ThreadSafeFunction replies_;
  // Only the JavaScript thread touches this.
  int unanswered_ = 0;

  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<Task> tasks_;
};

}  // namespace ws::addon
