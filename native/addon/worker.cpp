#include "addon/worker.h"

#include <thread>

#include "addon/to_js.h"

namespace ws::addon {
namespace {

Error currentError() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return {Fault::Memory, "The host ran out of memory"};
  } catch (const std::exception& error) {
    return {Fault::Internal, error.what()};
  }
}

}  // namespace

Worker::Worker(Napi::Env env)
    : replies_(Napi::ThreadSafeFunction::New(
          env, Napi::Function::New(env, [](const Napi::CallbackInfo&) {}), "warpscope", 0, 1)) {
  replies_.Unref(env);
  std::thread([this] { serve(); }).detach();
}

Napi::Promise Worker::submit(Napi::Env env, std::function<Answer()> job) {
  // Keep the process alive while an answer is owed, and no longer.
  if (unanswered_++ == 0) replies_.Ref(env);
  const auto deferred = Napi::Promise::Deferred::New(env);
  {
    const std::lock_guard lock(mutex_);
    tasks_.push_back({std::move(job), deferred});
  }
  wake_.notify_one();
  return deferred.Promise();
}

void Worker::serve() {
  for (;;) {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [this] { return !tasks_.empty(); });
    const Task task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    perform(task);
  }
}

void Worker::perform(const Task& task) {
  Answer answer;
  bool failed = false;
  job::setProgress(0);
  try {
    answer = task.job();
  } catch (...) {
    failed = true;
    answer = [error = currentError()](Napi::Env env) { return toJs(env, error); };
  }
  replies_.BlockingCall([this, deferred = task.deferred, answer = std::move(answer), failed](
                            Napi::Env env, Napi::Function) {
    if (--unanswered_ == 0) replies_.Unref(env);
    failed ? deferred.Reject(answer(env)) : deferred.Resolve(answer(env));
  });
}

}  // namespace ws::addon
