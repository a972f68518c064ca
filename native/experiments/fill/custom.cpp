// The arguments of a user's own kernel, as template.cuh declares them.
#include "experiments/fill/fill.h"
#include "harness/custom_kernel.h"

namespace ws::fill {
namespace {

const Registered kVariant = customKernel<Fill>([](Fill& fill) {
  return KernelArguments{pointerTo("grid", fill.output), byValue(static_cast<int>(fill.rows)),
                         byValue(static_cast<int>(fill.cols)), byValue(fill.value)};
});

}  // namespace
}  // namespace ws::fill
