#pragma once

#include <array>
#include <functional>
#include <optional>

#include "core/memory.h"
#include "core/range.h"

namespace ws {

enum class Role {
  Input,
  // Poisoned before a checked pass, so that a cell which nobody wrote stands out.
  Output,
  // Totals that start each pass at zero.
  Sum,
  // Starts each pass with the same random cells, which the pass then changes.
  Updated,
  // A variant's own working memory.
  Scratch,
};

// What memory holds before a checked pass. A right kernel gives its answer under both.
enum class Poison {
  // No right output has it: a NaN, or -1.
  Impossible,
  // A number like any other, which a kernel could take for an answer.
  Ordinary,
};

// Writes outside a buffer.
struct Overrun {
  int64_t writes = 0;
  // How many cells away from the buffer the furthest write landed.
  int64_t reach = 0;

  void add(const Overrun& other);
};

// One of a problem's buffers. It has a copy in each kind of memory that a run has asked for,
// and each copy lies between two red zones.
class Array {
 public:
  using Generator = std::function<void(std::byte* host)>;
  // Writes a range of an input's cells, from the start of `into`. Called from many threads.
  using Substitute = std::function<void(Range someCells, float* into)>;

  // `generate` fills an input's host copy, which it finds zeroed.
  Array(Role role, int64_t bytes, Generator generate = {}, int64_t cellBytes = 4);

  Role role() const { return role_; }
  size_t bytes() const { return bytes_; }
  uint8_t poison() const;
  double allocationMs(Place place) const { return copyAt(place).ms; }
  bool has(Place place) const { return copyAt(place).memory != nullptr; }

  void usePoison(Poison kind) { poison_ = kind; }
  // For an output whose cells all have these bits, which must then never be its poison.
  void neverPoisonWith(uint32_t bits) { rightBits_ = bits; }
  void setRedZone(size_t bytes) { redZoneBytes_ = bytes; }

  // Allocates on first use, so the first call for a place must not race with another.
  template <class T = std::byte>
  T* at(Place place) {
    return reinterpret_cast<T*>(locate(place));
  }
  void release(Place place) { copyAt(place) = {}; }

  // Until this is called with none, supply() brings these cells in place of the input's own.
  void substitute(Substitute cells) { substitute_ = std::move(cells); }
  // Brings an input to a place for a pass, unless it is there already and unchanged.
  void supply(Place place);
  // Whether an input still is as it was supplied.
  bool intact(Place place);
  // Makes a copy of an input what it should be.
  void restore(Place place);

  // Gives a Sum or an Updated array the cells that a pass starts from.
  void restart(Place place, Place from = Place::Host);

  // Draws an input into zeroed memory that is none of its copies. Other arrays stay zero.
  void generateInto(std::byte* host) const {
    if (generate_) generate_(host);
  }

  void copy(Place from, Place to);
  void fill(Place place, uint8_t byte);
  uint64_t fingerprint(Place place);

  void paintRedZones(Place place);
  Overrun inspectRedZones(Place place);

 private:
  // What a copy of an input is known to hold.
  enum class Contents { Other, Input, InputUnlessChanged };

  struct Copy {
    Allocation memory;
    // What an Updated array starts with.
    Allocation start;
    double ms = 0;
    Contents contents = Contents::Other;
    uint8_t redZonePaint = 0;
  };

  Copy& copyAt(Place place) { return copies_[static_cast<size_t>(place)]; }
  const Copy& copyAt(Place place) const { return copies_[static_cast<size_t>(place)]; }
  std::byte* locate(Place place);
  void writeSubstitute(Place place);

  Role role_;
  size_t bytes_;
  int64_t cellBytes_;
  Generator generate_;
  Substitute substitute_;
  uint64_t inputFingerprint_ = 0;
  Poison poison_ = Poison::Impossible;
  std::optional<uint32_t> rightBits_;
  size_t redZoneBytes_ = 0;
  std::array<Copy, kPlaces> copies_;
};

}  // namespace ws
