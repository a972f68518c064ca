#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace ws {

enum class Fault { Cuda, Memory, Unavailable, Cancelled, Internal };

// The one exception that native code throws. The addon hands its fields to TypeScript as they are.
struct Error : std::runtime_error {
  Error(Fault kind, const std::string& message) : std::runtime_error(message), fault(kind) {}

  Fault fault;
  // For a failed CUDA call: its text, the error's name, and where the call stands.
  std::string call;
  std::string name;
  std::string file;
  int line = 0;
  // After a sticky CUDA error, only a new process can use the GPU.
  bool sticky = false;
};

}  // namespace ws
