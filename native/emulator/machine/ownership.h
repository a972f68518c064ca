// Blocks may run on all cores only as long as their order cannot matter: each word of global memory
// is one block's alone, or is only read, or only takes atomic operations that commute. If that
// holds in one order it holds in all, so whether a launch passes does not depend on the cores
// either.
#pragma once

#include "emulator/machine/paged.h"

namespace ws::emulator {

// Thrown before an access whose outcome could depend on the order of blocks.
struct BlocksInteract {};

class Ownership {
 public:
  // Any other number is a kind of atomic operation that commutes.
  static constexpr uint8_t kRead = 0;
  static constexpr uint8_t kAnyUse = 0xFF;

  explicit Ownership(int64_t bytes) : claims_(bytes) {}

  // Returns whether no other block has touched the word.
  bool claim(int64_t word, uint32_t block, uint8_t use) {
    std::atomic<uint64_t>& claim = claims_[word];
    const uint64_t own = uint64_t{block} + 1;
    for (uint64_t held = claim.load(std::memory_order_relaxed);;) {
      const bool isOwn = held == 0 || held >> 8 == own;
      const bool sameUse = held == 0 || static_cast<uint8_t>(held) == use;
      if (!isOwn && (!sameUse || use == kAnyUse)) throw BlocksInteract{};
      const uint64_t wanted = (isOwn ? own : kSeveral) << 8 | (sameUse ? use : kAnyUse);
      if (wanted == held || claim.compare_exchange_weak(held, wanted, std::memory_order_relaxed))
        return isOwn;
    }
  }

 private:
  static constexpr uint64_t kSeveral = uint64_t{1} << 40;
  Paged<std::atomic<uint64_t>> claims_;
};

}  // namespace ws::emulator
