// The arguments of a user's own kernel, as template.cuh declares them.
#include "runs/custom_kernel.h"
#include "tuned/fill/fill.h"

namespace ws::fill {
namespace {

const Registered kVariant = customKernel<Fill>([](Fill& fill) {
  return KernelArguments{pointerTo("grid", fill.output), byValue(static_cast<int>(fill.rows)),
                         byValue(static_cast<int>(fill.cols)), byValue(fill.value)};
});

}  // namespace
}  // namespace ws::fill
