#include "core/array.h"

#include <algorithm>
#include <bit>

#include "core/fingerprint.h"
#include "core/stopwatch.h"
#include "core/thread_pool.h"

namespace ws {
namespace {

// All bits set is a NaN as a float and -1 as an integer: no sum of our inputs gives either.
constexpr uint8_t kNan = 0xFF;
// 13 million as a float, and 1.3 billion as an integer.
constexpr uint8_t kOrdinary = 0x4B;
constexpr uint8_t kSpare = 0xA5;
constexpr uint8_t kFinite = 0xCD;

constexpr int64_t kSubstituteCells = int64_t{1} << 24;
constexpr int64_t kCellsPerTask = int64_t{1} << 16;

}  // namespace

void Overrun::add(const Overrun& other) {
  writes += other.writes;
  reach = std::max(reach, other.reach);
}

Array::Array(Role role, int64_t bytes, Generator generate, int64_t cellBytes)
    : role_(role),
      bytes_(static_cast<size_t>(bytes)),
      cellBytes_(cellBytes),
      generate_(std::move(generate)) {}

uint8_t Array::poison() const {
  // What a kernel computes from the other buffers' poison must differ from the output's. A NaN
  // there also shows a stray read that is only multiplied by zero.
  if (role_ != Role::Output) return poison_ == Poison::Impossible ? kFinite : kNan;
  const uint8_t usual = poison_ == Poison::Impossible ? kNan : kOrdinary;
  return rightBits_ == usual * 0x01010101u ? kSpare : usual;
}

std::byte* Array::locate(Place place) {
  Copy& copy = copyAt(place);
  if (!copy.memory) {
    const Stopwatch allocating;
    Allocation memory = allocate(place, bytes_ + 2 * redZoneBytes_);
    copy.ms = allocating.ms();
    std::byte* data = memory.get() + redZoneBytes_;
    if (place == Place::Host && role_ == Role::Input) {
      generate_(data);
      inputFingerprint_ = fingerprintOf(place, data, bytes_);
      copy.contents = Contents::Input;
    }
    // Or a kernel that reads past a table of pointers might find a stale one that happens to work.
    if (role_ == Role::Scratch) {
      copy.redZonePaint = poison();
      fillBytes(place, memory.get(), poison(), bytes_ + 2 * redZoneBytes_);
    }
    copy.memory = std::move(memory);
  }
  return copy.memory.get() + redZoneBytes_;
}

void Array::supply(Place place) {
  if (substitute_) return writeSubstitute(place);
  restore(place);
  copyAt(place).contents = Contents::InputUnlessChanged;
}

void Array::restore(Place place) {
  locate(place);
  Contents& contents = copyAt(place).contents;
  if (contents == Contents::InputUnlessChanged)
    contents = fingerprint(place) == inputFingerprint_ ? Contents::Input : Contents::Other;
  if (contents == Contents::Input) return;
  if (place == Place::Host) {
    fill(place, 0);
    generate_(at(place));
  } else {
    restore(Place::Host);
    copy(Place::Host, place);
  }
  contents = Contents::Input;
}

void Array::restart(Place place, Place from) {
  if (role_ == Role::Sum) return fill(place, 0);
  Allocation& start = copyAt(from).start;
  if (!start) {
    Allocation drawn = allocate(from, bytes_);
    if (from != Place::Host) fillBytes(from, drawn.get(), 0, bytes_);
    generate_(drawn.get());
    start = std::move(drawn);
  }
  copyBytes(place, at(place), from, start.get(), bytes_);
}

bool Array::intact(Place place) {
  const bool same = fingerprint(place) == inputFingerprint_;
  copyAt(place).contents = same ? Contents::Input : Contents::Other;
  return same;
}

// Piece by piece, since planning has set no memory aside for a second input.
void Array::writeSubstitute(Place place) {
  float* target = at<float>(place);
  copyAt(place).contents = Contents::Other;
  const auto count = static_cast<int64_t>(bytes_ / sizeof(float));
  const Allocation piece = allocate(Place::Host, std::min(count, kSubstituteCells) * sizeof(float));
  for (int64_t first = 0; first < count; first += kSubstituteCells) {
    const Range cells{first, std::min(first + kSubstituteCells, count)};
    parallelChunks(cells, kCellsPerTask, [&](Range chunk) {
      substitute_(chunk, reinterpret_cast<float*>(piece.get()) + (chunk.begin - first));
    });
    copyBytes(place, reinterpret_cast<std::byte*>(target + first), Place::Host, piece.get(),
              cells.size() * sizeof(float));
  }
}

void Array::copy(Place from, Place to) {
  if (from != to) copyBytes(to, at(to), from, at(from), bytes_);
}

void Array::fill(Place place, uint8_t byte) { fillBytes(place, at(place), byte, bytes_); }

uint64_t Array::fingerprint(Place place) { return fingerprintOf(place, at(place), bytes_); }

void Array::paintRedZones(Place place) {
  fillBytes(place, at(place) - redZoneBytes_, poison(), redZoneBytes_);
  fillBytes(place, at(place) + bytes_, poison(), redZoneBytes_);
  copyAt(place).redZonePaint = poison();
}

Overrun Array::inspectRedZones(Place place) {
  Overrun overrun;
  if (redZoneBytes_ == 0) return overrun;
  const Allocation zone = allocate(Place::Host, redZoneBytes_);
  const auto* words = reinterpret_cast<const uint32_t*>(zone.get());
  const auto count = static_cast<int64_t>(redZoneBytes_ / sizeof(uint32_t));
  const uint32_t untouched = copyAt(place).redZonePaint * 0x01010101u;

  for (const bool after : {false, true}) {
    const std::byte* start = after ? at(place) + bytes_ : at(place) - redZoneBytes_;
    copyBytes(Place::Host, zone.get(), place, start, redZoneBytes_);
    for (int64_t i = 0; i < count; ++i) {
      const uint32_t changed = words[i] ^ untouched;
      if (changed == 0) continue;
      const int64_t bytesAway = after ? 4 * (i + 1) - std::countl_zero(changed) / 8
                                      : 4 * (count - i) - std::countr_zero(changed) / 8;
      overrun.add({.writes = 1, .reach = ceilDiv(bytesAway, cellBytes_)});
    }
  }
  return overrun;
}

}  // namespace ws
