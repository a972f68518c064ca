// The arguments of a problem's `solve`, as they come from Warpscope: 64 bits each.
#pragma once

#include <stdint.h>
#include <string.h>

namespace warpscope {

constexpr int kMostArguments = 64;

struct Argument {
  uint64_t bits;

  template <class Type>
  Type as() const {
    Type value;
    memcpy(&value, &bits, sizeof value);
    return value;
  }
};

// An array of 64-bit integers may be taken with either sign, since atomicAdd knows only one.
struct WideIntegers {
  void* cells;

  operator long*() const { return static_cast<long*>(cells); }
  operator long long*() const { return static_cast<long long*>(cells); }
  operator unsigned long*() const { return static_cast<unsigned long*>(cells); }
  operator unsigned long long*() const { return static_cast<unsigned long long*>(cells); }
};

using Solve = void (*)(const Argument*);

}  // namespace warpscope
