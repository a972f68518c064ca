// What can be told about a function's registers without running it.
#pragma once

#include "emulator/loader/control_flow.h"

namespace ws::emulator {

// Of the `declared` registers, those that some path reads before it has written them.
std::vector<Register> readBeforeWritten(const ControlFlow& flow, Slot slots,
                                        const std::vector<Register>& declared);

// Sets Instruction::resultIsUsed.
void findUsedResults(ControlFlow& flow, Slot slots);

// Finds the loops in which a thread may wait for another, and the loads by which it does.
// `callsMayWait` says whether a function that this one calls could read such a signal.
void findPolling(ControlFlow& flow, Slot slots, bool callsMayWait);

}  // namespace ws::emulator
