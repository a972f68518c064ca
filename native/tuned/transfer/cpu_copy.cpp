// One thread copies the same bytes within host memory. A copy of pageable memory to the GPU starts
// with just such a copy inside the driver, so it can hardly be faster than this.
#include <cstring>

#include "cpu/cpu_run.h"
#include "tuned/transfer/transfer.h"

namespace ws::transfer {
namespace {

void copyFloats(Transfer& transfer, Range floats) {
  std::memcpy(transfer.output.at<float>(Place::Host) + floats.begin,
              transfer.source.at<float>(Place::Host) + floats.begin,
              static_cast<size_t>(floats.size()) * sizeof(float));
}

const Registered kVariant = cpuVariant<Transfer>("cpu-copy", &Transfer::floats, copyFloats);

}  // namespace
}  // namespace ws::transfer
