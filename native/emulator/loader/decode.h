#pragma once

#include "emulator/loader/function_scope.h"

namespace ws::emulator {

// The instruction for any statement but a label or a branch, without its guard. Throws
// NotSupported.
Instruction decode(const ptx::Statement& statement, FunctionScope& scope, ModuleScope& module);

}  // namespace ws::emulator
