#pragma once

#include <cuda_runtime_api.h>

#include <string>

#include "core/error.h"

// Throws an Error that names the call, the CUDA error and this place.
#define WS_CUDA(...) ::ws::gpu::check((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

namespace ws::gpu {

struct CallSite {
  const char* call;
  const char* file;
  int line;
};

// For a failed call to any part of CUDA. Finds out whether the context survived.
[[noreturn]] void throwCallFailure(const CallSite& site, const std::string& name,
                                   const std::string& text, Fault fault = Fault::Cuda);

inline void check(cudaError_t status, const char* call, const char* file, int line) {
  if (status == cudaSuccess) return;
  throwCallFailure({call, file, line}, cudaGetErrorName(status), cudaGetErrorString(status),
                   status == cudaErrorMemoryAllocation ? Fault::Memory : Fault::Cuda);
}

}  // namespace ws::gpu
