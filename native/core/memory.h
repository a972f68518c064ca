// Allocation, filling and copying in each kind of memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace ws {

enum class Place { Host, Pinned, Device, Managed };
constexpr size_t kPlaces = 4;

struct Release {
  Place place = Place::Host;
  size_t bytes = 0;
  void operator()(std::byte* data) const noexcept;
};
using Allocation = std::unique_ptr<std::byte[], Release>;

// Host memory comes zeroed, and takes no room until it is touched.
Allocation allocate(Place place, size_t bytes);

// These two wait until they are done, and can be cancelled on the way.
void fillBytes(Place place, std::byte* data, uint8_t value, size_t bytes);
void copyBytes(Place to, std::byte* target, Place from, const std::byte* source, size_t bytes);

}  // namespace ws
