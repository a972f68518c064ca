#pragma once

#include "cooperative_groups.h"

namespace cooperative_groups {

#define WARPSCOPE_COMBINER(name, result)                                                \
  template <class Value>                                                                \
  struct name {                                                                         \
    WARPSCOPE_INLINE Value operator()(Value left, Value right) const { return result; } \
  };

WARPSCOPE_COMBINER(plus, left + right)
WARPSCOPE_COMBINER(less, (right < left ? right : left))
WARPSCOPE_COMBINER(greater, (left < right ? right : left))
WARPSCOPE_COMBINER(bit_and, (left & right))
WARPSCOPE_COMBINER(bit_or, left | right)
WARPSCOPE_COMBINER(bit_xor, left ^ right)

template <class Group, class Value, class Combine>
WARPSCOPE_INLINE auto reduce(const Group& group, Value value, Combine combine) {
  auto total = static_cast<decltype(combine(value, value))>(value);
  for (unsigned step = 16; step > 0; step /= 2) {
    if (step >= group.size()) continue;
    const auto other = group.shfl_down(total, step);
    if (group.thread_rank() + step < group.size()) total = combine(total, other);
  }
  return group.shfl(total, 0);
}

}  // namespace cooperative_groups
