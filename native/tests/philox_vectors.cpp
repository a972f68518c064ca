// The published Philox4x32-10 vectors and the start of stream 1. A mismatch fails the build.
#include "core/philox.h"

namespace ws {
namespace {

constexpr bool same(Words4 a, Words4 b) {
  return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static_assert(same(philox({0, 0, 0, 0}, 0), {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}));
static_assert(same(philox({~0u, ~0u, ~0u, ~0u}, ~uint64_t{0}),
                   {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}));
static_assert(same(philox({0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, 0x299f31d0a4093822),
                   {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}));
static_assert(same(streamWords(1, 1, 0), {0x07071c12, 0x428264b6, 0x3909104b, 0x6da2bda2}));
static_assert(streamWords(1, 1, 1).x == 0x3b539b4f && streamWords(1, 1, 1).y == 0xf04a5080);

}  // namespace
}  // namespace ws
