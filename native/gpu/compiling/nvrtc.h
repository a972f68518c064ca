// NVRTC, CUDA's compiler as a library, from the user's own toolkit. It needs no GPU and no driver.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/gpu.h"

namespace ws::nvrtc {

struct Order {
  // What messages call the source.
  std::string name;
  std::string source;
  // The text of each file that it may include, by name.
  std::map<std::string, std::string> headers;
  std::vector<std::string> options;
};

// After an error there is only the log.
struct Output {
  std::string log;
  std::string ptx;
  std::string cubin;
};

gpu::LibraryFacts describe();
// The compiler sees the order's headers, and no file. Only for a process that does nothing else.
Output compile(const Order& order);

}  // namespace ws::nvrtc
