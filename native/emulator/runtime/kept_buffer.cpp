#include "emulator/runtime/kept_buffer.h"

#include <cstring>

namespace ws::runtime {

Cells sample(const ProgramBuffer& buffer, const Lattice& lattice) {
  const auto [offset, rowBytes, colBytes, height, width, cellBytes] = lattice;
  Cells cells{std::vector<uint8_t>(height * width * cellBytes),
              std::vector<uint8_t>(height * width, true)};
  for (int64_t point = 0; point < height * width; ++point) {
    const int64_t begin = offset + point / width * rowBytes + point % width * colBytes;
    if (begin < 0 || begin > buffer.bytes - cellBytes) continue;
    std::memcpy(&cells.bytes[point * cellBytes], buffer.data + begin, cellBytes);
    cells.isUnwritten[point] =
        buffer.written &&
        buffer.written->firstMissing({begin, begin + cellBytes}) < begin + cellBytes;
  }
  return cells;
}

KeptBuffer::KeptBuffer(const ProgramBuffer& buffer)
    : data_(allocate(Place::Host, buffer.bytes + 1)), copy_{buffer, data_.get(), nullptr} {
  std::memcpy(copy_.data, buffer.data, buffer.bytes);
  if (!buffer.written || buffer.written->firstMissing({0, buffer.bytes}) == buffer.bytes) return;
  copy_.written = std::make_unique<WrittenBytes>(buffer.bytes);
  std::memcpy(copy_.written->words(), buffer.written->words(), buffer.bytes / 4 + 1);
}

}  // namespace ws::runtime
