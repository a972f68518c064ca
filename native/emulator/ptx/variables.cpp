#include "emulator/ptx/variables.h"

#include <algorithm>
#include <bit>

#include "emulator/ptx/operands.h"

namespace ws::ptx {
namespace {

// Far beyond any card, and small enough that sums of sizes cannot overflow.
constexpr uint64_t kMostBytes = uint64_t{1} << 38;
constexpr uint64_t kMostAlignment = 1 << 20;
constexpr uint64_t kMostInFamily = 1 << 22;

std::optional<Space> spaceNamed(std::string_view name) {
  if (name == ".reg") return Space::Register;
  if (name == ".param") return Space::Param;
  if (name == ".global") return Space::Global;
  if (name == ".const") return Space::Constant;
  if (name == ".shared") return Space::Shared;
  if (name == ".local") return Space::Local;
  return std::nullopt;
}

// 0 for what is not a type.
uint64_t bytesOfType(std::string_view type) {
  if (type == ".pred") return 1;
  if (type == ".bf16") return 2;
  if (type == ".f16x2" || type == ".bf16x2") return 4;
  if (std::string_view("bsuf").find(type[1]) == type.npos) return 0;
  for (const uint64_t bytes : {1, 2, 4, 8, 16}) {
    if (type.substr(2) == std::to_string(8 * bytes)) return bytes;
  }
  return 0;
}

// What the names of one declaration have in common.
struct Head {
  Variable variable;
  bool isFloat = false;
};

Head readHead(Tokens& tokens) {
  if (!atDeclaration(tokens)) tokens.failExpecting("a state space");
  Head head;
  Variable& variable = head.variable;
  variable.space = *spaceNamed(tokens.take().text);
  uint64_t components = 1;
  uint64_t alignment = 0;
  // What follows .ptr describes the memory that a parameter points to.
  bool isPointer = false;
  while (tokens.at(Token::Kind::Dotted)) {
    const std::string_view word = tokens.take().text;
    if (word == ".align") {
      const uint64_t count = readCount(tokens, kMostAlignment);
      if (!std::has_single_bit(count)) tokens.fail("an alignment must be a power of two");
      if (!isPointer) alignment = count;
    } else if (word == ".ptr") {
      isPointer = true;
    } else if (word == ".attribute") {
      tokens.skipPast(")");
    } else if (word == ".v2" || word == ".v4") {
      components = word == ".v2" ? 2 : 4;
    } else if (bytesOfType(word) != 0) {
      variable.elementBytes = bytesOfType(word);
      head.isFloat = word == ".f32" || word == ".f64";
    } else if (!isPointer || !spaceNamed(word)) {
      tokens.fail("variables with " + std::string(word) + " are not supported");
    }
  }
  if (variable.elementBytes == 0) tokens.failExpecting("a type");
  variable.bytes = variable.elementBytes * components;
  variable.alignment = alignment != 0 ? alignment : variable.bytes;
  return head;
}

Variable::Pointer readPointer(Tokens& tokens, uint64_t offset) {
  std::string_view target = tokens.expect(Token::Kind::Word, "a name");
  if (target == "generic" && tokens.skip("(")) {
    target = tokens.expect(Token::Kind::Word, "a name");
    tokens.expect(")");
  }
  return {offset, std::string(target), readOffset(tokens)};
}

void readInitial(Tokens& tokens, Variable& variable, bool isFloat, int depth) {
  if (tokens.skip("{")) {
    if (depth >= kMostNesting) tokens.fail("braces are nested too deeply");
    if (tokens.skip("}")) return;
    do {
      readInitial(tokens, variable, isFloat, depth + 1);
    } while (tokens.skip(","));
    tokens.expect("}");
    return;
  }
  uint64_t bits = 0;
  if (tokens.at(Token::Kind::Word)) {
    variable.pointers.push_back(readPointer(tokens, variable.initial.size()));
  } else if (const Operand number = readNumber(tokens); tokens.skip("(")) {
    // A packed struct spells a pointer byte by byte: 0xFF(name), 0xFF00(name) and so on.
    const Variable::Pointer pointer = readPointer(tokens, variable.initial.size());
    if (number.value == 0xFF) variable.pointers.push_back(pointer);
    tokens.expect(")");
  } else {
    bits = isFloat ? floatBitsOf(number, variable.elementBytes) : number.value;
  }
  for (uint64_t byte = 0; byte < variable.elementBytes; ++byte, bits >>= 8) {
    variable.initial.push_back(static_cast<uint8_t>(bits));
  }
}

Variable readVariable(Tokens& tokens, const Head& head) {
  Variable variable = head.variable;
  variable.name = tokens.expect(Token::Kind::Word, "a variable's name");
  if (tokens.skip("<")) {
    variable.family = readCount(tokens, kMostInFamily);
    tokens.expect(">");
  }
  while (tokens.skip("[")) {
    const uint64_t most = kMostBytes / std::max<uint64_t>(variable.bytes, 1);
    variable.bytes *= tokens.at("]") ? 0 : readCount(tokens, most);
    tokens.expect("]");
  }
  if (!tokens.skip("=")) return variable;

  readInitial(tokens, variable, head.isFloat, 0);
  if (variable.bytes == 0) variable.bytes = variable.initial.size();
  const bool pointersFit =
      variable.pointers.empty() || variable.pointers.back().offset + 8 <= variable.initial.size();
  if (variable.initial.size() > variable.bytes || !pointersFit) {
    tokens.fail("the initial value of " + variable.name + " does not fit in it");
  }
  return variable;
}

}  // namespace

bool atDeclaration(const Tokens& tokens) { return spaceNamed(tokens.peek().text).has_value(); }

std::vector<Variable> readDeclaration(Tokens& tokens) {
  const Head head = readHead(tokens);
  std::vector<Variable> variables;
  do {
    variables.push_back(readVariable(tokens, head));
  } while (tokens.skip(","));
  tokens.expect(";");
  return variables;
}

std::vector<Variable> readParameters(Tokens& tokens) {
  std::vector<Variable> parameters;
  if (!tokens.skip("(") || tokens.skip(")")) return parameters;
  do {
    parameters.push_back(readVariable(tokens, readHead(tokens)));
  } while (tokens.skip(","));
  tokens.expect(")");
  return parameters;
}

}  // namespace ws::ptx
