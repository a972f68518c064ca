#pragma once

#include "emulator/ptx/module.h"
#include "emulator/ptx/tokens.h"

namespace ws::ptx {

// Whether a state space comes next, such as .shared.
bool atDeclaration(const Tokens& tokens);

// As in `.reg .b32 a, b;`, with its semicolon.
std::vector<Variable> readDeclaration(Tokens& tokens);

// With their parentheses. There are none if no parenthesis comes next.
std::vector<Variable> readParameters(Tokens& tokens);

}  // namespace ws::ptx
