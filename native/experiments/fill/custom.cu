// The arguments of a user's own kernel, as template.cuh declares them.
#include "experiments/fill/fill.h"
#include "harness/cuda/custom_run.h"

namespace ws::fill {
namespace {

const Registered kVariant = customKernel<Fill>([](Fill& fill, Place place) {
  return arguments(fill.output.at(place), static_cast<int>(fill.rows), static_cast<int>(fill.cols),
                   fill.value);
});

}  // namespace
}  // namespace ws::fill
