#pragma once

#include <span>

#include "emulator/instructions/lanes.h"
#include "emulator/instructions/operation.h"

namespace ws::emulator {

using MaybeOperation = std::optional<Operation>;

// One reading of a statement. A family takes the modifiers that it knows. If any is left over, or
// the operands are not as many as it expects, it gets no operation.
class Form {
 public:
  using Types = std::initializer_list<Type>;

  explicit Form(const ptx::Statement& statement);

  std::string_view name() const { return statement_.opcode.front(); }
  // With a list's items counted singly.
  size_t resultCount() const { return resultCount_; }
  size_t sourceCount() const { return operands_.size() - resultCount_; }

  bool has(std::string_view modifier) const;
  bool take(std::string_view modifier);
  // Its place in the list, or -1.
  int takeOneOf(std::initializer_list<std::string_view> modifiers);
  // The first that is left, or Type::None.
  Type takeType();
  // These two go into the mode.
  void takeFlags(int allowed);
  bool takeRounding(std::string_view suffix = "");

  MaybeOperation operation(Compute compute, std::span<const Type> results,
                           std::span<const Type> sources) const;

  template <LaneFunction kFunction, int kResults = 1>
  MaybeOperation laneByLane(Type result, Types sources, int variant = 0) const {
    return withMode(computeWith<kFunction, kResults>, kResults, result, sources, variant);
  }

 private:
  MaybeOperation withMode(Compute compute, size_t results, Type result, Types sources,
                          int variant) const;

  const ptx::Statement& statement_;
  std::vector<std::string_view> modifiers_;
  std::vector<const ptx::Operand*> operands_;
  size_t resultCount_ = 0;
  Mode mode_;
};

// Marks an operation as one that only moves bits, as its last `steering` sources direct.
MaybeOperation moving(MaybeOperation operation, size_t steering = 0);

}  // namespace ws::emulator
