// PTX as it is written. Nothing here knows what an instruction means.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ws::ptx {

enum class Space { Register, Param, Global, Constant, Shared, Local };

// From the last .loc before a statement. Line 0 is the compiler's own code.
struct SourcePlace {
  int file = 0;
  int line = 0;
  int column = 0;

  auto operator<=>(const SourcePlace&) const = default;
};

struct Operand {
  enum class Kind {
    // A register, a special register such as %tid.x, a variable, a label, a function, or `_`.
    Name,
    Integer,
    // Written 0f… or 0d…. `value` holds the bits.
    Float32,
    Float64,
    // [name], [name+value] or [value].
    Address,
    // {a, b}, (a, b) or a|b.
    List,
  };
  Kind kind = Kind::Name;
  std::string name;
  // For a name, what is added to it, as in `table+8`.
  uint64_t value = 0;
  // Written with a `!`.
  bool negated = false;
  std::vector<Operand> items;
};

struct Statement {
  // "ld.global.f32" is {"ld", "global", "f32"}. A label has none.
  std::vector<std::string> opcode;
  std::string label;
  // The predicate after `@`.
  std::optional<Operand> guard;
  std::vector<Operand> operands;
  SourcePlace place;
};

struct Variable {
  // Initial bytes that are another variable's or a function's address.
  struct Pointer {
    uint64_t offset;
    std::string target;
    uint64_t addend;
  };

  Space space = Space::Register;
  // One that is declared inside nested braces has a suffix, as have its uses, so that no two
  // variables or labels of one function share a name.
  std::string name;
  // Of one element. A predicate has 1.
  uint64_t elementBytes = 0;
  // 0 for an array without a size, such as dynamic shared memory.
  uint64_t bytes = 0;
  uint64_t alignment = 1;
  // `%r<9>` declares %r0 to %r8, and has 9 here.
  std::optional<uint64_t> family;
  // No longer than `bytes`. The rest is zero.
  std::vector<uint8_t> initial;
  std::vector<Pointer> pointers;
};

struct Function {
  std::string name;
  bool isKernel = false;
  // False for one that is only declared, such as vprintf. A function is listed once.
  bool hasBody = false;
  std::vector<Variable> results;
  std::vector<Variable> parameters;
  // All that its body declares, at any depth.
  std::vector<Variable> variables;
  // Directives are left out, .callprototype too. An indirect call still names its prototype.
  // The second operand of brx.idx is the list of its labels.
  std::vector<Statement> body;
  // The product of .maxntid or .reqntid, or 0.
  int64_t mostThreads = 0;
};

struct Module {
  std::map<int, std::string> files;
  std::vector<Variable> variables;
  std::vector<Function> functions;
};

// Throws an Error with Fault::Unavailable, which names the line of the PTX, for what it cannot
// read.
Module parse(std::string_view text);

}  // namespace ws::ptx
