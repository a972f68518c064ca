#include "harness/array.h"

#include <algorithm>
#include <cstring>

#include "harness/stopwatch.h"

namespace ws {
namespace {

// All bits set is a NaN as a float and -1 as an integer: no sum of our inputs gives either.
constexpr uint8_t kOutputPoison = 0xFF;
// What a kernel computes from the red zones of its inputs must differ from the output's poison.
constexpr uint8_t kInputPoison = 0xCD;

}  // namespace

void Overrun::add(const Overrun& other) {
  reads += other.reads;
  writes += other.writes;
  reach = std::max(reach, other.reach);
}

Array::Array(Role role, int64_t bytes, Generator generate)
    : role_(role),
      bytes_(static_cast<size_t>(bytes)),
      generate_(std::move(generate)),
      poison_(role == Role::Output ? kOutputPoison : kInputPoison) {}

std::byte* Array::locate(Place place) {
  Copy& copy = copies_[static_cast<size_t>(place)];
  if (!copy.memory) {
    const Stopwatch allocating;
    Allocation memory = allocate(place, bytes_ + 2 * redZoneBytes_);
    copy.ms = allocating.ms();
    if (place == Place::Host && generate_) generate_(memory.get() + redZoneBytes_);
    copy.memory = std::move(memory);
    // Or a kernel that reads past a table of pointers might find a stale one that happens to work.
    if (role_ == Role::Scratch) paintRedZones(place);
  }
  return copy.memory.get() + redZoneBytes_;
}

void Array::supply(Place place) {
  bool& supplied = copies_[static_cast<size_t>(place)].supplied;
  if (!supplied) copy(Place::Host, place);
  supplied = true;
}

void Array::copy(Place from, Place to) {
  if (from != to) copyBytes(to, at(to), from, at(from), bytes_);
}

void Array::fill(Place place, uint8_t byte) { fillBytes(place, at(place), byte, bytes_); }

void Array::paintRedZones(Place place) {
  fillBytes(place, at(place) - redZoneBytes_, poison_, redZoneBytes_);
  fillBytes(place, at(place) + bytes_, poison_, redZoneBytes_);
}

Overrun Array::inspectRedZones(Place place) {
  Overrun overrun;
  if (redZoneBytes_ == 0) return overrun;
  const Allocation zone = allocate(Place::Host, redZoneBytes_);
  const auto* words = reinterpret_cast<const uint32_t*>(zone.get());
  const auto count = static_cast<int64_t>(redZoneBytes_ / sizeof(uint32_t));
  const uint32_t untouched = poison_ * 0x01010101u;

  for (const bool after : {false, true}) {
    const std::byte* start = after ? at(place) + bytes_ : at(place) - redZoneBytes_;
    copyBytes(Place::Host, zone.get(), place, start, redZoneBytes_);
    for (int64_t i = 0; i < count; ++i) {
      if (words[i] != untouched) overrun.add({.writes = 1, .reach = after ? i + 1 : count - i});
    }
  }
  return overrun;
}

}  // namespace ws
