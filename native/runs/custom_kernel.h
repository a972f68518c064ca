// The user's own kernel. Each experiment lists its arguments once, for the GPU and the emulator.
#pragma once

#include <cstring>

#include "runs/registry.h"

namespace ws {

struct KernelArgument {
  // A pointer to the first `bytes` of this array, or else the value in `bits`.
  Array* array = nullptr;
  int64_t bytes = 0;
  // What template.cuh calls the pointer.
  std::string name = {};
  uint64_t bits = 0;
};
using KernelArguments = std::vector<KernelArgument>;

inline KernelArgument pointerTo(const std::string& name, Array& array, size_t bytes = SIZE_MAX) {
  return {&array, static_cast<int64_t>(std::min(bytes, array.bytes())), name};
}

template <class T>
KernelArgument byValue(T value) {
  static_assert(sizeof value <= sizeof(uint64_t));
  KernelArgument argument;
  std::memcpy(&argument.bits, &value, sizeof value);
  return argument;
}

std::unique_ptr<Run> makeCustomRun(Problem& problem, const RunSpec& spec,
                                   KernelArguments arguments);

// `list(problem)` gives the arguments that the experiment's template.cuh declares.
template <class P, class List>
Registered customKernel(List list) {
  return implement<P>("custom", [=](P& problem, const RunSpec& spec) {
    return makeCustomRun(problem, spec, list(problem));
  });
}

}  // namespace ws
