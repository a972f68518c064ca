#pragma once

#include <array>
#include <functional>

#include "harness/memory.h"
#include "harness/range.h"

namespace ws {

enum class Role {
  Input,
  // Poisoned before the verified run, so that a cell which nobody wrote stands out.
  Output,
  // 64-bit totals that start each pass at zero.
  Counters,
  // A variant's own working memory.
  Scratch,
};

// Accesses outside a buffer.
struct Overrun {
  int64_t reads = 0;
  int64_t writes = 0;
  // How many cells away from the buffer the furthest write landed.
  int64_t reach = 0;

  void add(const Overrun& other);
};

// One of an experiment's buffers. It has a copy in each kind of memory that a run has asked for,
// and each copy lies between two red zones.
class Array {
 public:
  using Generator = std::function<void(std::byte* host)>;

  // `generate` fills an input's host copy, once.
  Array(Role role, int64_t bytes, Generator generate = {});

  Role role() const { return role_; }
  size_t bytes() const { return bytes_; }
  uint8_t poison() const { return poison_; }
  double allocationMs(Place place) const { return copies_[static_cast<size_t>(place)].ms; }

  void setPoison(uint8_t byte) { poison_ = byte; }
  void setRedZone(size_t bytes) { redZoneBytes_ = bytes; }

  // Allocates on first use, so the first call for a place must not race with another.
  template <class T = std::byte>
  T* at(Place place) {
    return reinterpret_cast<T*>(locate(place));
  }

  // Brings an input to a place, unless it is there already and nothing can have spoiled it.
  void supply(Place place);
  void distrust(Place place) { copies_[static_cast<size_t>(place)].supplied = false; }
  void copy(Place from, Place to);
  void fill(Place place, uint8_t byte);

  void paintRedZones(Place place);
  Overrun inspectRedZones(Place place);

 private:
  struct Copy {
    Allocation memory;
    double ms = 0;
    bool supplied = false;
  };

  std::byte* locate(Place place);

  Role role_;
  size_t bytes_;
  Generator generate_;
  uint8_t poison_;
  size_t redZoneBytes_ = 0;
  std::array<Copy, kPlaces> copies_;
};

}  // namespace ws
