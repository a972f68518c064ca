#pragma once

#include "cooperative_groups/reduce.h"

namespace cooperative_groups {

template <class Group, class Value, class Combine = plus<Value>>
WARPSCOPE_INLINE Value inclusive_scan(const Group& group, Value value, Combine combine = {}) {
  for (unsigned step = 1; step < group.size(); step *= 2) {
    const Value before = group.shfl_up(value, step);
    if (group.thread_rank() >= step) value = combine(before, value);
  }
  return value;
}

template <class Group, class Value, class Combine = plus<Value>>
WARPSCOPE_INLINE Value exclusive_scan(const Group& group, Value value, Combine combine = {}) {
  const Value before = group.shfl_up(inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? Value{} : before;
}

}  // namespace cooperative_groups
