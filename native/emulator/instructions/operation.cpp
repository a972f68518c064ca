#include "emulator/instructions/operation.h"

#include "emulator/instructions/families.h"
#include "emulator/instructions/vectorised.h"

namespace ws::emulator {
namespace {

bool lists(std::string_view opcodes, std::string_view opcode) {
  while (true) {
    const size_t space = opcodes.find(' ');
    if (opcodes.substr(0, space) == opcode) return true;
    if (space == opcodes.npos) return false;
    opcodes.remove_prefix(space + 1);
  }
}

MaybeOperation vectorisedOperation(const ptx::Statement& statement) {
  std::string opcode;
  for (const std::string& part : statement.opcode) opcode += (opcode.empty() ? "" : ".") + part;
  for (const Vectorised* row = vectorisedRows()(); row->opcodes != nullptr; ++row) {
    if (!lists(row->opcodes, opcode)) continue;
    Form form(statement);
    for (size_t part = 1; part < statement.opcode.size(); ++part) form.take(statement.opcode[part]);
    MaybeOperation operation =
        form.operation(row->compute, {&row->result, 1}, {row->sources, row->sourceCount});
    if (operation) operation->computeInPlace = row->computeInPlace;
    if (row->spread == Spread::Moves) return moving(operation, row->steering);
    if (operation) operation->spread = row->spread;
    return operation;
  }
  return {};
}

}  // namespace

std::optional<Operation> operationOf(const ptx::Statement& statement) {
  if (statement.opcode.empty()) return {};
  if (MaybeOperation operation = vectorisedOperation(statement)) return operation;
  for (const auto family :
       {packingOperation, integerOperation, carryOperation, bitOperation, comparisonOperation,
        floatOperation, conversionOperation, mathOperation, xorwowOperation}) {
    Form form(statement);
    if (MaybeOperation operation = family(form)) return operation;
  }
  return {};
}

}  // namespace ws::emulator
