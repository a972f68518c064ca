// Each family gives nothing for a statement that is not its own.
#pragma once

#include "emulator/instructions/form.h"

namespace ws::emulator {

MaybeOperation packingOperation(Form& form);
MaybeOperation integerOperation(Form& form);
MaybeOperation carryOperation(Form& form);
MaybeOperation bitOperation(Form& form);
MaybeOperation comparisonOperation(Form& form);
MaybeOperation floatOperation(Form& form);
MaybeOperation conversionOperation(Form& form);

// The pseudo-instructions that Warpscope's own headers emit, whose names start with `warpscope`.
MaybeOperation mathOperation(Form& form);
MaybeOperation xorwowOperation(Form& form);

}  // namespace ws::emulator
