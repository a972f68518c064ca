// The arguments of a user's own kernel, as template.cuh declares them.
#include "experiments/matmul/matmul.h"
#include "harness/cuda/custom_run.h"

namespace ws::matmul {
namespace {

const Registered kVariant = customKernel<Matmul>([](Matmul& matmul, Place place) {
  return arguments(matmul.a.at(place), matmul.b.at(place), matmul.output.at(place),
                   static_cast<int>(matmul.m), static_cast<int>(matmul.n),
                   static_cast<int>(matmul.k));
});

}  // namespace
}  // namespace ws::matmul
