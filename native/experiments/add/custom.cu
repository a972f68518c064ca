// The arguments of a user's own kernel, as template.cuh declares them.
#include "experiments/add/add.h"
#include "harness/cuda/custom_run.h"

namespace ws::add {
namespace {

const Registered kVariant = customKernel<Add>([](Add& add, Place place) {
  return arguments(add.a.at(place), add.b.at(place), add.output.at(place),
                   static_cast<int>(add.rows), static_cast<int>(add.cols));
});

}  // namespace
}  // namespace ws::add
