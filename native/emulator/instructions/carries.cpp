// add.cc, addc, sub.cc and subc, of which clang makes sums of 128 bits.
#include "emulator/instructions/families.h"

namespace ws::emulator {
namespace {

// The operands are the sum, the carry out, the two terms and the carry in.
template <class T, bool kSubtracts>
void addWithCarry(void* const* operands) {
  for (int lane = 0; lane < kLanes; ++lane) {
    const T a = static_cast<const T*>(operands[2])[lane];
    const T b = static_cast<const T*>(operands[3])[lane];
    const T carry = static_cast<const uint32_t*>(operands[4])[lane];
    const T sum = kSubtracts ? a - b - carry : a + b + carry;
    const bool wrapped = kSubtracts ? sum > a : sum < a;
    static_cast<T*>(operands[0])[lane] = sum;
    static_cast<uint32_t*>(operands[1])[lane] = wrapped || (sum == a && carry != 0);
  }
}

Operation::Operand flag(const char* name) {
  Operation::Operand operand;
  operand.written.name = name;
  operand.bits = 1;
  return operand;
}

}  // namespace

MaybeOperation carryOperation(Form& form) {
  const std::string_view name = form.name();
  const bool subtracts = name == "sub" || name == "subc";
  const bool reads = name == "addc" || name == "subc";
  const bool writes = form.take("cc");
  const Type type = form.takeType();
  if (!reads && !(writes && (subtracts || name == "add"))) return {};
  if (!isInteger(type) || widthOf(type) < 32) return {};

  constexpr Compute kComputes[2][2] = {
      {addWithCarry<uint32_t, false>, addWithCarry<uint32_t, true>},
      {addWithCarry<uint64_t, false>, addWithCarry<uint64_t, true>}};
  const Type terms[] = {type, type};
  MaybeOperation operation =
      form.operation(kComputes[widthOf(type) == 64][subtracts], {&type, 1}, terms);
  if (!operation) return {};
  operation->results.push_back(flag(writes ? kCarryFlag : "_"));
  operation->sources.push_back(flag(kCarryFlag));
  if (!reads) operation->sources.back().written = {ptx::Operand::Kind::Integer, "", 0, false, {}};
  return operation;
}

}  // namespace ws::emulator
