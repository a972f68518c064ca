// The arguments of a user's own kernel, as template.cuh declares them.
#include "runs/custom_kernel.h"
#include "tuned/add/add.h"

namespace ws::add {
namespace {

const Registered kVariant = customKernel<Add>([](Add& add) {
  return KernelArguments{pointerTo("a", add.a), pointerTo("b", add.b), pointerTo("c", add.output),
                         byValue(static_cast<int>(add.rows)), byValue(static_cast<int>(add.cols))};
});

}  // namespace
}  // namespace ws::add
