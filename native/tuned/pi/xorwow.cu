// The textbook's way: every thread seeds cuRAND's default generator, XORWOW, and draws one point.
// To give thread i its own subsequence, curand_init skips 2⁶⁷ · i numbers ahead, which takes a
// 160×160-bit matrix product for each digit of i.
//
// Cost: seeding takes about a thousand times as long as the two numbers that follow it.

// cuRAND marks its functions with this macro. The replay needs them on the host too.
#define QUALIFIERS static __forceinline__ __host__ __device__
#include <curand_kernel.h>

#include "gpu/kernel/simple_kernel.h"
#include "tuned/pi/pi.h"

namespace ws::pi {
namespace {

struct SeedAndThrow {
  WS_ANYWHERE void operator()(Thread t, uint64_t seed, int64_t samples, Counter hits, Counter drawn,
                              bool guard) const {
    const int64_t sample = t.rank();
    if (guard && sample >= samples) return;

    curandStateXORWOW_t state;
    curand_init(seed, static_cast<unsigned long long>(sample), 0, &state);
    const float x = curand_uniform(&state);
    const float y = curand_uniform(&state);

    drawn.add(1);
    if (fmaf(x, x, fmaf(y, y, -1.0f)) < 0) hits.add(1);
  }
};

const Registered kVariant = simpleKernel<Pi>("xorwow", [](auto& on, Pi& pi) {
  on.threads(SeedAndThrow{}, pi.seed, pi.samples, on.counter(pi.counters, kHits),
             on.auditCounter(pi.counters, kDrawn), on.guard());
});

}  // namespace
}  // namespace ws::pi
