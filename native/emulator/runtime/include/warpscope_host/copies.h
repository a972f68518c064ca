#pragma once

#include "streams.h"

enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault,
};

// Such a parameter brings along the size of the variable that it points into, where clang sees it.
#define WARPSCOPE_SIZED const __attribute__((pass_object_size(0)))
#define WARPSCOPE_ROOM(pointer) warpscope::roomAt(pointer, __builtin_object_size(pointer, 0))

namespace warpscope {
inline size_t roomAt(const void* pointer, size_t inVariable) {
  return inVariable == size_t(-1) ? warpscopeHeapRoom(pointer) : inVariable;
}
}  // namespace warpscope

inline cudaError_t cudaMemcpy(void* WARPSCOPE_SIZED to, const void* WARPSCOPE_SIZED from,
                              size_t bytes, cudaMemcpyKind kind) {
  WARPSCOPE_FORWARD(to, WARPSCOPE_ROOM(to), from, WARPSCOPE_ROOM(from), bytes, kind);
}
inline cudaError_t cudaMemcpyAsync(void* WARPSCOPE_SIZED to, const void* WARPSCOPE_SIZED from,
                                   size_t bytes, cudaMemcpyKind kind, cudaStream_t stream = 0) {
  WARPSCOPE_FORWARD(to, WARPSCOPE_ROOM(to), from, WARPSCOPE_ROOM(from), bytes, kind, stream);
}
inline cudaError_t cudaMemcpy2D(void* WARPSCOPE_SIZED to, size_t toPitch,
                                const void* WARPSCOPE_SIZED from, size_t fromPitch, size_t width,
                                size_t height, cudaMemcpyKind kind) {
  WARPSCOPE_FORWARD(to, WARPSCOPE_ROOM(to), toPitch, from, WARPSCOPE_ROOM(from), fromPitch, width,
                    height, kind);
}
inline cudaError_t cudaMemcpy2DAsync(void* WARPSCOPE_SIZED to, size_t toPitch,
                                     const void* WARPSCOPE_SIZED from, size_t fromPitch,
                                     size_t width, size_t height, cudaMemcpyKind kind,
                                     cudaStream_t stream = 0) {
  WARPSCOPE_FORWARD(to, WARPSCOPE_ROOM(to), toPitch, from, WARPSCOPE_ROOM(from), fromPitch, width,
                    height, kind, stream);
}

inline cudaError_t cudaMemset(void* to, int value, size_t bytes) {
  WARPSCOPE_FORWARD(to, value, bytes);
}
inline cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t stream = 0) {
  WARPSCOPE_FORWARD(to, value, bytes, stream);
}
inline cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
  WARPSCOPE_FORWARD(to, pitch, value, width, height);
}
inline cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height,
                                     cudaStream_t stream = 0) {
  WARPSCOPE_FORWARD(to, pitch, value, width, height, stream);
}

// A symbol is given as the variable itself, or as its address in a const void*.
namespace warpscope {
struct Symbol {
  template <class Variable>
  Symbol(const Variable& variable) : address((const void*)&variable) {}
  Symbol(const void* given) : address(given) {}

  const void* address;
};
}  // namespace warpscope

inline cudaError_t cudaMemcpyToSymbol(warpscope::Symbol to, const void* WARPSCOPE_SIZED from,
                                      size_t bytes, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  WARPSCOPE_FORWARD(to.address, offset, from, WARPSCOPE_ROOM(from), bytes, kind);
}
inline cudaError_t cudaMemcpyToSymbolAsync(warpscope::Symbol to, const void* WARPSCOPE_SIZED from,
                                           size_t bytes, size_t offset = 0,
                                           cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                           cudaStream_t stream = 0) {
  WARPSCOPE_FORWARD(to.address, offset, from, WARPSCOPE_ROOM(from), bytes, kind, stream);
}
inline cudaError_t cudaMemcpyFromSymbol(void* WARPSCOPE_SIZED to, warpscope::Symbol from,
                                        size_t bytes, size_t offset = 0,
                                        cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  WARPSCOPE_FORWARD(from.address, offset, to, WARPSCOPE_ROOM(to), bytes, kind);
}
inline cudaError_t cudaMemcpyFromSymbolAsync(void* WARPSCOPE_SIZED to, warpscope::Symbol from,
                                             size_t bytes, size_t offset = 0,
                                             cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                             cudaStream_t stream = 0) {
  WARPSCOPE_FORWARD(from.address, offset, to, WARPSCOPE_ROOM(to), bytes, kind, stream);
}
inline cudaError_t cudaGetSymbolAddress(void** pointer, warpscope::Symbol symbol) {
  WARPSCOPE_FORWARD(pointer, symbol.address);
}
inline cudaError_t cudaGetSymbolSize(size_t* bytes, warpscope::Symbol symbol) {
  WARPSCOPE_FORWARD(bytes, symbol.address);
}
