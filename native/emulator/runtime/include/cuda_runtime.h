// What a whole program sees before its first line, on the host and on the device. A kernel that is
// compiled alone gets only the device's half, which is in emulator/include.
#pragma once

#ifdef __CUDA__
#include "warpscope_host/device_code.h"
#else
#include "../../include/warpscope/vectors.h"
#undef __CUDACC__
#endif

// Helpers such as those of NVIDIA's samples test for these.
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define CUDART_VERSION 12000
#define CUDA_VERSION 12000
#define CUDART_CB
#define CUDARTAPI

#include "warpscope_host/devices.h"
#include "warpscope_host/errors.h"
#include "warpscope_host/kernels.h"
#include "warpscope_host/memory.h"
#include "warpscope_host/streams.h"
