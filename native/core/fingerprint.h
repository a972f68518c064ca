// Tells whether a buffer has changed, where it lies and at the speed of its memory.
#pragma once

#include "core/memory.h"
#include "core/range.h"

namespace ws {

// A fingerprint is the sum of these over a buffer's 32-bit words, in any order. The weight is odd,
// so a change to one word always shows. It differs from word to word, so changes rarely cancel.
WS_ANYWHERE constexpr uint64_t fingerprintTerm(uint32_t word, uint32_t index) {
  return uint64_t{word ^ (index * 0x85EBCA6Bu)} * (index * 0x3C6EF362u + 1);
}

// Managed memory is read by the host.
uint64_t fingerprintOf(Place place, const std::byte* data, size_t bytes);

}  // namespace ws
