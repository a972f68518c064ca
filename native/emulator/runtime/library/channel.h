// How a program's CUDA calls reach Warpscope, which runs in another process and does all the
// thinking. electron/engine/programs/channel.ts is the other end.
#pragma once

#include <stddef.h>

extern "C" {

// The number of the place in the user's source that this thread was at last. The user's code sets
// it: see common/compiling/ir/host-sites.ts.
extern __thread unsigned warpscopeSite;

// Sends a call, does what the answer says, and returns CUDA's code for the outcome.
int warpscopeCall(const char* name, const unsigned long long* arguments, size_t count,
                  const void* payload, size_t payloadBytes);

// The bytes from `pointer` to the end of its block on the heap, or -1 if that is not known.
size_t warpscopeHeapRoom(const void* pointer);
}

namespace warpscope {

template <class... Arguments>
int call(const char* name, Arguments... arguments) {
  const unsigned long long all[] = {(unsigned long long)arguments..., 0};
  return warpscopeCall(name, all, sizeof...(arguments), nullptr, 0);
}

}  // namespace warpscope
