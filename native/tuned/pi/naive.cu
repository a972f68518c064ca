// Each thread throws one dart, and adds a hit to the one total in global memory. The add must be
// atomic, or two threads would read the same total and one hit would be lost.
//
// Cost: atomic adds to one address wait for each other, and half of each Philox result is unused.
#include "gpu/kernel/simple_kernel.h"
#include "tuned/pi/darts.h"
#include "tuned/pi/pi.h"

namespace ws::pi {
namespace {

struct ThrowOneDart {
  WS_ANYWHERE void operator()(Thread t, uint64_t seed, int64_t samples, Counter hits, Counter drawn,
                              bool guard) const {
    const int64_t sample = t.rank();
    if (guard && sample >= samples) return;

    drawn.add(1);
    if (sampleHits(seed, sample)) hits.add(1);
  }
};

const Registered kVariant = simpleKernel<Pi>("naive", [](auto& on, Pi& pi) {
  on.threads(ThrowOneDart{}, pi.seed, pi.samples, on.counter(pi.counters, kHits),
             on.auditCounter(pi.counters, kDrawn), on.guard());
});

}  // namespace
}  // namespace ws::pi
