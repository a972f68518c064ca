#pragma once

#include "emulator/ptx/module.h"
#include "emulator/ptx/tokens.h"

namespace ws::ptx {

// Reads a function's variables and statements, with the braces around them.
void readBody(Tokens& tokens, Function& function);

}  // namespace ws::ptx
