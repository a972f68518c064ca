// The arguments of a user's own kernel, as template.cuh declares them.
#include "runs/custom_kernel.h"
#include "tuned/matmul/matmul.h"

namespace ws::matmul {
namespace {

const Registered kVariant = customKernel<Matmul>([](Matmul& matmul) {
  return KernelArguments{pointerTo("a", matmul.a),
                         pointerTo("b", matmul.b),
                         pointerTo("c", matmul.output),
                         byValue(static_cast<int>(matmul.m)),
                         byValue(static_cast<int>(matmul.n)),
                         byValue(static_cast<int>(matmul.k))};
});

}  // namespace
}  // namespace ws::matmul
