#include "emulator/instructions/printing.h"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <string_view>

#include "emulator/instructions/types.h"

namespace ws::emulator {
namespace {

constexpr int kMostBytes = 4096;

// printf's arguments lie one after another, each aligned to its size.
class Arguments {
 public:
  Arguments(uint64_t address, const ReadByte& read) : address_(address), read_(read) {}

  // What lies beyond the thread's memory reads as zero.
  uint64_t next(int bytes) {
    offset_ = (offset_ + bytes - 1) / bytes * bytes;
    uint64_t value = 0;
    for (int byte = 0; byte < bytes; ++byte) {
      value |= uint64_t{read_(address_ + offset_++).value_or(0)} << (8 * byte);
    }
    return value;
  }

  std::string nextString() {
    const uint64_t address = next(8);
    return address == 0 ? "(null)" : stringAt(address, read_);
  }

 private:
  uint64_t address_;
  uint64_t offset_ = 0;
  const ReadByte& read_;
};

// One conversion, such as %-8.3lf.
struct Conversion {
  std::string flags;
  int width = 0;
  // Negative if there is none.
  int precision = -1;
  int integerBits = 32;
  char letter = '\0';
};

std::string_view takeAny(std::string_view& format, std::string_view characters) {
  const std::string_view taken = format.substr(0, format.find_first_not_of(characters));
  format.remove_prefix(taken.size());
  return taken;
}

int takeCount(std::string_view& format, Arguments& arguments) {
  if (format.starts_with('*')) {
    format.remove_prefix(1);
    return std::clamp(static_cast<int>(arguments.next(4)), -kMostBytes, kMostBytes);
  }
  int count = 0;
  for (const char digit : takeAny(format, "0123456789")) {
    count = std::min(10 * count + (digit - '0'), kMostBytes);
  }
  return count;
}

int bitsOfLength(std::string_view length) {
  if (length.empty()) return 32;
  if (length[0] == 'h') return length.size() == 1 ? 16 : 8;
  // A replayed kernel's long has 64 bits, even on Windows.
  return 64;
}

Conversion takeConversion(std::string_view& format, Arguments& arguments) {
  Conversion conversion;
  conversion.flags = takeAny(format, "-+ #0");
  conversion.width = takeCount(format, arguments);
  if (!takeAny(format, ".").empty()) conversion.precision = takeCount(format, arguments);
  conversion.integerBits = bitsOfLength(takeAny(format, "hlzjt"));
  if (format.empty()) return conversion;
  conversion.letter = format.front();
  format.remove_prefix(1);
  return conversion;
}

// The host's printf sees only a format that is put together here, from known parts.
template <class Value>
std::string formatted(const Conversion& conversion, const std::string& ending, Value value) {
  const std::string format = "%" + conversion.flags + "*.*" + ending;
  char text[kMostBytes + 1] = {};
  std::snprintf(text, sizeof text, format.c_str(), conversion.width, conversion.precision, value);
  return text;
}

std::string padded(Conversion conversion, const std::string& text, int mostLetters = -1) {
  conversion.flags = conversion.flags.find('-') == std::string::npos ? "" : "-";
  conversion.precision = mostLetters;
  return formatted(conversion, "s", text.c_str());
}

// Nothing for a conversion that CUDA does not have, such as %n.
std::optional<std::string> converted(const Conversion& conversion, Arguments& arguments) {
  const std::string letter(1, conversion.letter);
  const auto isOneOf = [&](std::string_view all) { return all.find(letter) != all.npos; };
  if (letter == "%") return letter;
  if (letter == "s") return padded(conversion, arguments.nextString(), conversion.precision);
  if (letter == "c")
    return padded(conversion, std::string(1, static_cast<char>(arguments.next(4))));
  if (letter == "p") {
    const unsigned long long address = arguments.next(8);
    return padded(conversion,
                  address == 0 ? "(nil)" : formatted({}, "llx", address).insert(0, "0x"));
  }
  if (isOneOf("fFeEgGaA")) {
    return formatted(conversion, letter, std::bit_cast<double>(arguments.next(8)));
  }
  if (!isOneOf("diuoxX")) return {};
  const int bits = conversion.integerBits;
  const uint64_t value = extended(arguments.next(bits == 64 ? 8 : 4), bits, isOneOf("di"));
  return formatted(conversion, "ll" + letter, static_cast<long long>(value));
}

}  // namespace

std::string stringAt(uint64_t address, const ReadByte& read) {
  std::string text;
  while (text.size() < kMostBytes) {
    const uint8_t byte = read(address + text.size()).value_or(0);
    if (byte == 0) break;
    text += static_cast<char>(byte);
  }
  return text;
}

std::string printed(uint64_t format, uint64_t arguments, const ReadByte& read) {
  const std::string whole = stringAt(format, read);
  Arguments values(arguments, read);
  std::string text;
  for (std::string_view rest = whole; !rest.empty() && text.size() < kMostBytes;) {
    const std::string_view before = rest;
    rest.remove_prefix(1);
    const auto value =
        before[0] == '%' ? converted(takeConversion(rest, values), values) : std::nullopt;
    text += value ? *value : before.substr(0, before.size() - rest.size());
  }
  return text.substr(0, kMostBytes);
}

}  // namespace ws::emulator
