#pragma once

#include "copies.h"

#define cudaHostAllocDefault 0
#define cudaHostAllocPortable 1
#define cudaHostAllocMapped 2
#define cudaHostAllocWriteCombined 4
#define cudaHostRegisterDefault 0
#define cudaHostRegisterPortable 1
#define cudaMemAttachGlobal 1
#define cudaMemAttachHost 2
#define cudaMemAttachSingle 4

// clang-format off
enum cudaMemoryAdvise {
  cudaMemAdviseSetReadMostly = 1, cudaMemAdviseUnsetReadMostly,
  cudaMemAdviseSetPreferredLocation, cudaMemAdviseUnsetPreferredLocation,
  cudaMemAdviseSetAccessedBy, cudaMemAdviseUnsetAccessedBy,
};
enum cudaMemoryType {
  cudaMemoryTypeUnregistered, cudaMemoryTypeHost, cudaMemoryTypeDevice, cudaMemoryTypeManaged,
};
enum cudaMemLocationType {
  cudaMemLocationTypeInvalid, cudaMemLocationTypeDevice, cudaMemLocationTypeHost,
};
// clang-format on

struct cudaMemLocation {
  cudaMemLocationType type;
  int id;
};

struct cudaPointerAttributes {
  cudaMemoryType type;
  int device;
  void* devicePointer;
  void* hostPointer;
};

// Each takes a pointer to any type of pointer, void** among them.
template <class T>
cudaError_t cudaMalloc(T** pointer, size_t bytes) {
  WARPSCOPE_FORWARD(pointer, bytes);
}
template <class T>
cudaError_t cudaMallocAsync(T** pointer, size_t bytes, cudaStream_t stream) {
  WARPSCOPE_FORWARD(pointer, bytes, stream);
}
template <class T>
cudaError_t cudaMallocPitch(T** pointer, size_t* pitch, size_t width, size_t height) {
  WARPSCOPE_FORWARD(pointer, pitch, width, height);
}
template <class T>
cudaError_t cudaMallocManaged(T** pointer, size_t bytes, unsigned flags = cudaMemAttachGlobal) {
  WARPSCOPE_FORWARD(pointer, bytes, flags);
}
template <class T>
cudaError_t cudaMallocHost(T** pointer, size_t bytes, unsigned = 0) {
  WARPSCOPE_FORWARD(pointer, bytes);
}
template <class T>
cudaError_t cudaHostAlloc(T** pointer, size_t bytes, unsigned) {
  WARPSCOPE_FORWARD(pointer, bytes);
}
template <class T>
cudaError_t cudaHostGetDevicePointer(T** onDevice, void* onHost, unsigned) {
  WARPSCOPE_FORWARD(onDevice, onHost);
}

inline cudaError_t cudaFree(void* pointer) { WARPSCOPE_FORWARD(pointer); }
inline cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  WARPSCOPE_FORWARD(pointer, stream);
}
inline cudaError_t cudaFreeHost(void* pointer) { WARPSCOPE_FORWARD(pointer); }
inline cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned) {
  WARPSCOPE_FORWARD(pointer, bytes);
}
inline cudaError_t cudaHostUnregister(void* pointer) { WARPSCOPE_FORWARD(pointer); }
inline cudaError_t cudaMemGetInfo(size_t* freeBytes, size_t* totalBytes) {
  WARPSCOPE_FORWARD(freeBytes, totalBytes);
}
inline cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes,
                                            const void* pointer) {
  WARPSCOPE_FORWARD(attributes, pointer);
}

// Up to CUDA 12 these name a device by its number, and from 13 by a cudaMemLocation.
inline cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, int device,
                                        cudaStream_t stream = 0) {
  WARPSCOPE_FORWARD(pointer, bytes, device, stream);
}
inline cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise advice,
                                 int device) {
  WARPSCOPE_FORWARD(pointer, bytes, advice, device);
}
inline cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, cudaMemLocation place,
                                        unsigned, cudaStream_t stream = 0) {
  return cudaMemPrefetchAsync(pointer, bytes,
                              place.type == cudaMemLocationTypeDevice ? place.id : -1, stream);
}
inline cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise advice,
                                 cudaMemLocation place) {
  return cudaMemAdvise(pointer, bytes, advice,
                       place.type == cudaMemLocationTypeDevice ? place.id : -1);
}
inline cudaError_t cudaStreamAttachMemAsync(cudaStream_t, void*, size_t = 0,
                                            unsigned = cudaMemAttachSingle) {
  return cudaSuccess;
}
