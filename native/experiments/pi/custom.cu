// The arguments of a user's own kernel, as template.cuh declares them.
#include "experiments/pi/pi.h"
#include "harness/cuda/custom_run.h"

namespace ws::pi {
namespace {

const Registered kVariant = customKernel<Pi>([](Pi& pi, Place place) {
  return arguments(pi.seed, pi.samples, pi.counters.at<int64_t>(place) + kHits);
});

}  // namespace
}  // namespace ws::pi
