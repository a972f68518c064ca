// What the rest of the harness needs from CUDA. gpu/cuda implements it; a build without CUDA
// takes gpu_absent.cpp instead.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/memory.h"
#include "core/range.h"

namespace ws::gpu {

// The pinned memory through which pageable memory is staged. All runs share it.
constexpr int64_t kStagingBytes = int64_t{32} << 20;

struct DeviceFacts {
  std::string name;
  int major, minor;
  int sms;
  int64_t memoryBytes;
  int l2Bytes;
  int clockKHz, memoryClockKHz, memoryBusBits;
  int maxThreadsPerBlock, maxThreadsPerSm, maxBlocksPerSm;
  int registersPerSm, sharedBytesPerSm, sharedBytesPerBlock, reservedSharedBytesPerBlock;
  Index2 maxGrid;
  bool managedMemory, concurrentManagedAccess, watchdog, integrated;
};

struct LibraryFacts {
  std::string name;
  bool loaded;
  std::string version;
};

struct CudaFacts {
  // Versions are 1000 * major + 10 * minor. 0 means a build without CUDA, or no driver.
  int runtimeVersion = 0;
  int driverVersion = 0;
  std::string driverRelease;
  std::string architectures;
  // The name of the error with which CUDA failed to start, if it did.
  std::string error;
  std::vector<DeviceFacts> devices;
  std::vector<LibraryFacts> libraries;
};

// Creates no context, so it takes no memory on a card that someone else is using.
CudaFacts describe();

// Makes a device the one that every later call uses.
void select(int ordinal);
int64_t freeBytes();
// NVML's bit mask of reasons for lowered clocks, where the driver tells.
std::optional<uint64_t> throttleReasons();

std::byte* allocate(Place place, size_t bytes);
void release(Place place, std::byte* data, size_t bytes) noexcept;
void fill(std::byte* data, uint8_t value, size_t bytes);
void copy(std::byte* target, const std::byte* source, size_t bytes);
// See core/fingerprint.h.
uint64_t fingerprint(const uint32_t* words, int64_t count);

}  // namespace ws::gpu
