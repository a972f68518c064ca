#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace ws::emulator {

// A thread's view of memory: nothing for an address that is not its to read.
using ReadByte = std::function<std::optional<uint8_t>(uint64_t address)>;

// The text up to a zero byte or a bad address, and 4 KiB at most.
std::string stringAt(uint64_t address, const ReadByte& read);

// What vprintf(format, arguments) prints, and 4 KiB at most. No format can do harm.
std::string printed(uint64_t format, uint64_t arguments, const ReadByte& read);

}  // namespace ws::emulator
