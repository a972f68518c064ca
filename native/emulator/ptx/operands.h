#pragma once

#include "emulator/ptx/module.h"
#include "emulator/ptx/tokens.h"

namespace ws::ptx {

// Of braces and brackets of any kind.
constexpr int kMostNesting = 32;

// An integer or a float, with any sign.
Operand readNumber(Tokens& tokens);

// An integer from 0 to `most`.
uint64_t readCount(Tokens& tokens, uint64_t most);

// The sum of what follows a name, as in `+8` or `+-4`. It may be nothing.
uint64_t readOffset(Tokens& tokens);

Operand readOperand(Tokens& tokens, int depth = 0);

// The bits of a number as a float of 4 or 8 bytes.
uint64_t floatBitsOf(const Operand& number, uint64_t bytes);

}  // namespace ws::ptx
