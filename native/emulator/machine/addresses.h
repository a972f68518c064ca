// There is one address space, so converting a pointer between spaces changes nothing. Every buffer
// and variable is a region of it, 2⁴⁰ bytes from the next. So a stray index still tells whose it
// is.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ws::emulator {

constexpr size_t kLocalRegion = 1;
constexpr size_t kParameterRegion = 2;
// A pointer to function i is byte i of this region.
constexpr size_t kFunctionRegion = 3;
constexpr size_t kDynamicSharedRegion = 4;
constexpr size_t kFirstBuffer = 8;
constexpr size_t kMostBuffers = 248;
constexpr size_t kFirstVariable = kFirstBuffer + kMostBuffers;

constexpr int kRegionBits = 40;

constexpr uint64_t startOf(size_t region) {
  return (2 * uint64_t{region} + 1) << (kRegionBits - 1);
}
constexpr size_t regionOf(uint64_t address) { return static_cast<size_t>(address >> kRegionBits); }

constexpr int64_t alignedTo(int64_t offset, int64_t alignment) {
  return (offset + alignment - 1) / alignment * alignment;
}

}  // namespace ws::emulator
