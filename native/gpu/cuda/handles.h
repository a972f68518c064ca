// Streams and events that free themselves. A destructor has nobody to report a failure to.
#pragma once

#include <memory>

#include "gpu/cuda/check.h"

namespace ws::gpu {

struct DestroyHandle {
  void operator()(cudaStream_t stream) const { cudaStreamDestroy(stream); }
  void operator()(cudaEvent_t event) const { cudaEventDestroy(event); }
};
using Stream = std::unique_ptr<CUstream_st, DestroyHandle>;
using Event = std::unique_ptr<CUevent_st, DestroyHandle>;

inline Stream makeStream() {
  cudaStream_t stream = nullptr;
  WS_CUDA(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return Stream(stream);
}

inline Event makeEvent(unsigned flags = cudaEventDefault) {
  cudaEvent_t event = nullptr;
  WS_CUDA(cudaEventCreateWithFlags(&event, flags));
  return Event(event);
}

}  // namespace ws::gpu
