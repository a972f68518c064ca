#include "emulator/runtime/written_bytes.h"

#include <algorithm>

namespace ws::runtime {
namespace {

constexpr uint8_t kWholeWord = 0xF;

}  // namespace

void WrittenBytes::set(int64_t byte, bool isWritten) {
  uint8_t& word = words()[byte / 4];
  word = static_cast<uint8_t>((word & ~(1 << byte % 4)) | isWritten << byte % 4);
}

void WrittenBytes::setAll(Range bytes) {
  while (bytes.size() > 0 && bytes.begin % 4 != 0) set(bytes.begin++, true);
  while (bytes.size() > 0 && bytes.end % 4 != 0) set(--bytes.end, true);
  std::fill(words() + bytes.begin / 4, words() + bytes.end / 4, kWholeWord);
}

int64_t WrittenBytes::firstWhere(Range bytes, bool isWritten) const {
  int64_t byte = bytes.begin;
  while (byte < bytes.end && byte % 4 != 0 && has(byte) != isWritten) ++byte;
  if (byte % 4 == 0) {
    const auto hasOne = [&](uint8_t word) { return word != (isWritten ? 0 : kWholeWord); };
    byte = 4 * (std::find_if(words() + byte / 4, words() + bytes.end / 4, hasOne) - words());
  }
  while (byte < bytes.end && has(byte) != isWritten) ++byte;
  return byte;
}

}  // namespace ws::runtime
