#include "emulator/ptx/scope.h"

#include <charconv>

namespace ws::ptx {

// It ends in no digit, so that a family's members can be numbered after it.
Scope::Scope(size_t number, size_t start)
    : suffix_(std::string("@").append(std::to_string(number)).append("_")), start_(start) {}

std::string Scope::declare(const Variable& variable, size_t from) {
  (variable.family ? families_ : names_)[variable.name] = {from, variable.family.value_or(1)};
  return variable.name + suffix_;
}

std::string Scope::declareLabel(const std::string& label) {
  names_[label] = {start_, 1};
  return label + suffix_;
}

void Scope::rename(Operand& operand, size_t statement) const {
  for (Operand& item : operand.items) rename(item, statement);
  std::string& name = operand.name;
  if (const auto found = names_.find(name); found != names_.end()) {
    if (statement >= found->second.from) name += suffix_;
    return;
  }
  const size_t stem = name.find_last_not_of("0123456789") + 1;
  const auto family = families_.find(name.substr(0, stem));
  if (family == families_.end() || statement < family->second.from) return;
  uint64_t member = UINT64_MAX;
  std::from_chars(name.data() + stem, name.data() + name.size(), member);
  if (member < family->second.members) name.insert(stem, suffix_);
}

void Scope::renameUses(std::vector<Statement>& body) const {
  for (size_t index = start_; index < body.size(); ++index) {
    if (body[index].guard) rename(*body[index].guard, index);
    for (Operand& operand : body[index].operands) rename(operand, index);
  }
}

}  // namespace ws::ptx
