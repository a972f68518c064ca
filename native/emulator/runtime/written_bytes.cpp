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

int64_t WrittenBytes::firstMissing(Range bytes) const {
  int64_t byte = bytes.begin;
  while (byte < bytes.end && byte % 4 != 0 && has(byte)) ++byte;
  if (byte % 4 == 0) {
    const auto isWhole = [](uint8_t word) { return word == kWholeWord; };
    byte = 4 * (std::find_if_not(words() + byte / 4, words() + bytes.end / 4, isWhole) - words());
  }
  while (byte < bytes.end && has(byte)) ++byte;
  return byte;
}

int64_t WrittenBytes::countMissing(Range bytes) const {
  int64_t missing = 0;
  for (int64_t byte = firstMissing(bytes); byte < bytes.end; ++byte) missing += !has(byte);
  return missing;
}

}  // namespace ws::runtime
