// The stand-ins for pointers in a replay: an access outside the buffer is counted, not made.
#pragma once

#include "core/array.h"
#include "runs/writer_log.h"

namespace ws {

// What one core has seen of its share of a replay.
struct Watch {
  int64_t badReads = 0;
  int64_t badWrites = 0;
  int64_t reach = 0;
  uint64_t writer = kNoWriter;
  WriterLog log;
};

// An unguarded kernel may write one cell from two blocks. That race is the user's to see, but on
// the host it must not be undefined behaviour.
template <class T>
WS_ANYWHERE void storeRacy(T* to, T value) {
#if defined(__GNUC__) && !defined(__CUDA_ARCH__)
  __atomic_store(to, &value, __ATOMIC_RELAXED);
#else
  *static_cast<volatile T*>(to) = value;
#endif
}

template <class T>
struct CheckedInput {
  const T* data;
  int64_t size;
  Watch* watch;

  WS_ANYWHERE T operator[](int64_t index) const {
    if (static_cast<uint64_t>(index) < static_cast<uint64_t>(size)) return data[index];
    ++watch->badReads;
    return T{};
  }
};

template <class T>
struct CheckedOutput {
  T* data;
  int64_t size;
  Watch* watch;
  // Where this pointer points within the buffer, unless it is `wild` and points nowhere.
  int64_t offset = 0;
  bool wild = false;

  struct Cell {
    const CheckedOutput& output;
    int64_t index;

    WS_ANYWHERE void operator=(T value) const { output.store(index, value); }
  };

  WS_ANYWHERE Cell operator[](int64_t index) const { return {*this, offset + index}; }

  WS_ANYWHERE void store(int64_t index, T value) const {
    if (!wild && static_cast<uint64_t>(index) < static_cast<uint64_t>(size)) {
      storeRacy(data + index, value);
      if (uint64_t* slot = watch->log.slot(index)) storeRacy(slot, watch->writer);
      return;
    }
    ++watch->badWrites;
    const int64_t distance = index < 0 ? -index : index - size + 1;
    if (!wild && distance > watch->reach) watch->reach = distance;
  }
};

template <class T>
WS_ANYWHERE CheckedOutput<T> movedTo(const CheckedOutput<T>& output, T* address) {
  return {output.data, output.size, output.watch, address ? address - output.data : 0, !address};
}

}  // namespace ws
