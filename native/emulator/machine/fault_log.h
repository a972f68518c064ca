#pragma once

#include <map>
#include <tuple>

#include "emulator/machine/warp.h"

namespace ws::emulator {

// Keeps one fault for each cause, and counts the rest.
class FaultLog {
 public:
  // Its kind, its places, and a number that tells apart the causes which share those.
  using Cause = std::tuple<FaultKind, PlaceId, PlaceId, int>;

  // `describe` returns the Fault, and is called only for the first of its cause.
  template <class Describe>
  void add(const Cause& cause, uint32_t ordinal, int64_t count, Describe describe) {
    auto found = entries_.find(cause);
    if (found == entries_.end())
      found = entries_.emplace(cause, Entry{ordinal, entries_.size(), 0, describe()}).first;
    found->second.count += count;
  }

  // Of two with one cause, that of the lower block stays.
  void merge(const FaultLog& other);
  std::vector<Fault> faults() const;

 private:
  struct Entry {
    uint32_t ordinal;
    size_t sequence;
    int64_t count;
    Fault fault;
  };
  std::map<Cause, Entry> entries_;
};

}  // namespace ws::emulator
