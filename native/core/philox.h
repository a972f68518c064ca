// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011): a random generator without state. Any four
// words of any stream follow from the seed and a counter alone, so the answer cannot depend on
// which thread, core or device asks for them.
#pragma once

#include "core/range.h"

namespace ws {

struct Words4 {
  uint32_t x, y, z, w;
};

constexpr uint32_t kPhiloxMultiplier0 = 0xD2511F53;
constexpr uint32_t kPhiloxMultiplier1 = 0xCD9E8D57;
constexpr uint32_t kPhiloxKeyStep0 = 0x9E3779B9;
constexpr uint32_t kPhiloxKeyStep1 = 0xBB67AE85;
constexpr int kPhiloxRounds = 10;

struct PlainMultiply {
  WS_ANYWHERE constexpr uint64_t operator()(uint32_t a, uint32_t b) const {
    return uint64_t{a} * b;
  }
};

template <class Multiply = PlainMultiply>
WS_ANYWHERE constexpr Words4 philox(Words4 counter, uint64_t key, Multiply multiply = {}) {
  uint32_t key0 = static_cast<uint32_t>(key);
  uint32_t key1 = static_cast<uint32_t>(key >> 32);
  for (int round = 0; round < kPhiloxRounds; ++round) {
    const uint64_t product0 = multiply(counter.x, kPhiloxMultiplier0);
    const uint64_t product1 = multiply(counter.z, kPhiloxMultiplier1);
    counter = {
        static_cast<uint32_t>(product1 >> 32) ^ counter.y ^ key0, static_cast<uint32_t>(product1),
        static_cast<uint32_t>(product0 >> 32) ^ counter.w ^ key1, static_cast<uint32_t>(product0)};
    key0 += kPhiloxKeyStep0;
    key1 += kPhiloxKeyStep1;
  }
  return counter;
}

// Words 4 * group to 4 * group + 3 of a stream. This is cuRAND's Philox with that subsequence.
WS_ANYWHERE constexpr Words4 streamWords(uint64_t seed, uint32_t stream, int64_t group) {
  return philox({static_cast<uint32_t>(group), static_cast<uint32_t>(group >> 32), stream, 0},
                seed);
}

}  // namespace ws
