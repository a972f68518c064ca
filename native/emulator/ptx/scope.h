#pragma once

#include "emulator/ptx/module.h"

namespace ws::ptx {

// The names that one pair of nested braces declares. Each gets a suffix that PTX cannot spell.
class Scope {
 public:
  // `number` is its own within the function. `start` is the index of its first statement.
  Scope(size_t number, size_t start);

  // These return the new name. A variable is known from statement `from` on, a label throughout.
  std::string declare(const Variable& variable, size_t from);
  std::string declareLabel(const std::string& label);

  void renameUses(std::vector<Statement>& body) const;

 private:
  struct Declared {
    size_t from;
    uint64_t members;
  };

  void rename(Operand& operand, size_t statement) const;

  std::string suffix_;
  size_t start_;
  std::map<std::string, Declared> names_;
  std::map<std::string, Declared> families_;
};

}  // namespace ws::ptx
