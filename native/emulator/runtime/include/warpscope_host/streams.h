#pragma once

#include "errors.h"

using cudaStream_t = struct CUstream_st*;
using cudaEvent_t = struct CUevent_st*;
using cudaHostFn_t = void (*)(void* userData);
using cudaStreamCallback_t = void (*)(cudaStream_t stream, cudaError_t status, void* userData);

#define cudaStreamDefault 0
#define cudaStreamNonBlocking 1
#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
#define cudaEventDefault 0
#define cudaEventBlockingSync 1
#define cudaEventDisableTiming 2

inline cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  WARPSCOPE_FORWARD(stream, flags);
}
inline cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return cudaStreamCreateWithFlags(stream, 0);
}
inline cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int) {
  return cudaStreamCreateWithFlags(stream, flags);
}
inline cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least) *least = 0;
  if (greatest) *greatest = -5;
  return cudaSuccess;
}
inline cudaError_t cudaStreamDestroy(cudaStream_t stream) { WARPSCOPE_FORWARD(stream); }
inline cudaError_t cudaStreamSynchronize(cudaStream_t stream) { WARPSCOPE_FORWARD(stream); }
inline cudaError_t cudaStreamQuery(cudaStream_t stream) { WARPSCOPE_FORWARD(stream); }
inline cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned = 0) {
  WARPSCOPE_FORWARD(stream, event);
}

// The stream's work is done already, so the function runs at once, and may touch its results.
inline cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* userData) {
  if (const int error = warpscope::call("enterCallback", stream)) return cudaError_t(error);
  function(userData);
  return cudaError_t(warpscope::call("leaveCallback"));
}
inline cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback,
                                         void* userData, unsigned) {
  if (const int error = warpscope::call("enterCallback", stream)) return cudaError_t(error);
  callback(stream, cudaSuccess, userData);
  return cudaError_t(warpscope::call("leaveCallback"));
}

inline cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  WARPSCOPE_FORWARD(event, flags);
}
inline cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags = 0) {
  return cudaEventCreateWithFlags(event, flags);
}
inline cudaError_t cudaEventDestroy(cudaEvent_t event) { WARPSCOPE_FORWARD(event); }
inline cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream = 0) {
  WARPSCOPE_FORWARD(event, stream);
}
inline cudaError_t cudaEventSynchronize(cudaEvent_t event) { WARPSCOPE_FORWARD(event); }
inline cudaError_t cudaEventQuery(cudaEvent_t event) { WARPSCOPE_FORWARD(event); }
inline cudaError_t cudaEventElapsedTime(float* ms, cudaEvent_t start, cudaEvent_t end) {
  WARPSCOPE_FORWARD(ms, start, end);
}
