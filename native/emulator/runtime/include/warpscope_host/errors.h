#pragma once

#include "../../library/channel.h"

// clang-format off
#define WARPSCOPE_ERRORS(each) \
  each(cudaSuccess, 0, "no error") \
  each(cudaErrorInvalidValue, 1, "invalid argument") \
  each(cudaErrorMemoryAllocation, 2, "out of memory") \
  each(cudaErrorInitializationError, 3, "initialization error") \
  each(cudaErrorCudartUnloading, 4, "driver shutting down") \
  each(cudaErrorInvalidConfiguration, 9, "invalid configuration argument") \
  each(cudaErrorInvalidPitchValue, 12, "invalid pitch argument") \
  each(cudaErrorInvalidSymbol, 13, "invalid device symbol") \
  each(cudaErrorInvalidHostPointer, 16, "invalid host pointer") \
  each(cudaErrorInvalidDevicePointer, 17, "invalid device pointer") \
  each(cudaErrorInvalidMemcpyDirection, 21, "invalid copy direction for memcpy") \
  each(cudaErrorInsufficientDriver, 35, \
       "CUDA driver version is insufficient for CUDA runtime version") \
  each(cudaErrorDevicesUnavailable, 46, "CUDA-capable device(s) is/are busy or unavailable") \
  each(cudaErrorMissingConfiguration, 52, "__global__ function call is not configured") \
  each(cudaErrorInvalidDeviceFunction, 98, "invalid device function") \
  each(cudaErrorNoDevice, 100, "no CUDA-capable device is detected") \
  each(cudaErrorInvalidDevice, 101, "invalid device ordinal") \
  each(cudaErrorNoKernelImageForDevice, 209, \
       "no kernel image is available for execution on the device") \
  each(cudaErrorInvalidResourceHandle, 400, "invalid resource handle") \
  each(cudaErrorNotReady, 600, "device not ready") \
  each(cudaErrorIllegalAddress, 700, "an illegal memory access was encountered") \
  each(cudaErrorLaunchOutOfResources, 701, "too many resources requested for launch") \
  each(cudaErrorLaunchTimeout, 702, "the launch timed out and was terminated") \
  each(cudaErrorPeerAccessAlreadyEnabled, 704, "peer access is already enabled") \
  each(cudaErrorAssert, 710, "device-side assert triggered") \
  each(cudaErrorHostMemoryAlreadyRegistered, 712, \
       "part or all of the requested memory range is already mapped") \
  each(cudaErrorHostMemoryNotRegistered, 713, \
       "pointer does not correspond to a registered memory region") \
  each(cudaErrorHardwareStackError, 714, "hardware stack error") \
  each(cudaErrorIllegalInstruction, 715, "an illegal instruction was encountered") \
  each(cudaErrorMisalignedAddress, 716, "misaligned address") \
  each(cudaErrorLaunchFailure, 719, "unspecified launch failure") \
  each(cudaErrorCooperativeLaunchTooLarge, 720, "too many blocks in cooperative launch") \
  each(cudaErrorNotPermitted, 800, "operation not permitted") \
  each(cudaErrorNotSupported, 801, "operation not supported") \
  each(cudaErrorUnknown, 999, "unknown error")
// clang-format on

#define WARPSCOPE_ERROR_CODE(name, code, text) name = code,
#define WARPSCOPE_ERROR_NAME(name, code, text) \
  if (error == code) return #name;
#define WARPSCOPE_ERROR_TEXT(name, code, text) \
  if (error == code) return text;

enum cudaError { WARPSCOPE_ERRORS(WARPSCOPE_ERROR_CODE) };
using cudaError_t = cudaError;

inline const char* cudaGetErrorName(cudaError_t error) {
  WARPSCOPE_ERRORS(WARPSCOPE_ERROR_NAME)
  return "unrecognized error code";
}

inline const char* cudaGetErrorString(cudaError_t error) {
  WARPSCOPE_ERRORS(WARPSCOPE_ERROR_TEXT)
  return "unrecognized error code";
}

// The body of a function that Warpscope answers, under the function's own name.
#define WARPSCOPE_FORWARD(...) return cudaError_t(warpscope::call(__func__, ##__VA_ARGS__))

inline cudaError_t cudaGetLastError() { WARPSCOPE_FORWARD(); }
inline cudaError_t cudaPeekAtLastError() { WARPSCOPE_FORWARD(); }
