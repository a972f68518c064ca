#pragma once

#include "addon/to_js.h"
#include "addon/worker.h"

namespace ws::addon {

using Arguments = const Napi::CallbackInfo&;

// Never destroyed: it may be in the middle of a job when the process exits.
inline Worker* worker = nullptr;

// Runs `job` on the worker thread, and promises what `convert` makes of its result.
template <class Job, class Convert>
Napi::Value later(Arguments args, Job job, Convert convert) {
  return worker->submit(args.Env(), [job, convert]() -> Worker::Answer {
    return [result = job(), convert](Napi::Env env) -> Napi::Value { return convert(env, result); };
  });
}

template <class Job>
Napi::Value later(Arguments args, Job job) {
  if constexpr (std::is_void_v<decltype(job())>) {
    return later(
        args, [job] { return job(), 0; }, [](Napi::Env env, int) { return env.Undefined(); });
  } else {
    return later(args, job, [](Napi::Env env, const auto& result) { return toJs(env, result); });
  }
}

}  // namespace ws::addon
