// A tuned variant names its kernel and arguments once, through a launcher `on`. It is called with
// one launcher to time the kernel, another to trace it, and a third in an exported program.
//
//   on.kernel(function, args...)     a __global__ function(firstBlock, args...)
//   on.prepare(function, blocks, threads, args...)
//                                    other work before the first block
//   on.finish(function, blocks, threads, args...)
//                                    other work after the last block
//   on.geometry()                    the block and the whole grid
//   on.chunk(items)                  those that this launch is for: see runs/chunks.h
//   on.share(bytes)                  dynamic shared memory for the kernel
//   on.capability()                  the card's compute capability, such as 90
//   on.counter(array, slot)          a total; auditCounter() counts only in the verified pass
#pragma once

#include "core/array.h"

namespace ws {

// Read like a const T*.
template <class T, class Launcher>
auto input(Launcher& on, Array& array) {
  return on.template read<T>(array);
}

// Written like a T*.
template <class T, class Launcher>
auto output(Launcher& on, Array& array) {
  return on.template write<T>(array);
}

// A bare T*, which nobody watches.
template <class T, class Launcher>
T* address(Launcher& on, Array& array) {
  return on.template address<T>(array);
}

}  // namespace ws
