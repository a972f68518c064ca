// A module as the machine runs it: one list of compact instructions, whose operands are slots.
#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "emulator/facts.h"
#include "emulator/instructions/atomics.h"
#include "emulator/instructions/operation.h"

namespace ws::emulator {

// A register or a constant, for 32 lanes. Frames are counted in units of 32 narrow lanes, so a wide
// slot takes two numbers.
using Slot = uint32_t;
constexpr Slot kNoSlot = ~Slot{0};
constexpr size_t kSlotBytes = kLanes * sizeof(uint32_t);

// An index into Program::places.
using PlaceId = uint16_t;

enum class Op : uint8_t {
  Calculate,
  // Their operands are the values that are loaded, the address, and the values that are stored.
  Load,
  Store,
  Atomic,
  Branch,
  Call,
  Return,
  Exit,
  Barrier,
  // The lanes of a warp do these together. The last source is their mask.
  Collective,
  ActiveMask,
  Clock,
  IsInSpace,
  Fence,
  Trap,
  Unsupported,
};

enum class Collective : uint8_t {
  // clang-format off
  Sync,
  ShuffleIndex, ShuffleUp, ShuffleDown, ShuffleXor,
  All, Any, Uniform, Ballot, Count,
  MatchAny, MatchAll,
  Sum, MinSigned, MinUnsigned, MaxSigned, MaxUnsigned, And, Or, Xor,
  // clang-format on
};

// What an access says to other threads.
enum class Signal : uint8_t {
  None,
  Volatile,
  // A load by which a thread waits for another's store, or whose value a compare-and-swap checks.
  Poll,
};

enum class Scope : uint8_t { None, Block, Device };

struct Instruction {
  Op op = Op::Unsupported;
  uint8_t results = 0;
  uint8_t sources = 0;
  bool guardNegated = false;
  Slot guard = kNoSlot;
  Compute compute = nullptr;
  ComputeInPlace computeInPlace = nullptr;
  // The results, and then the sources. Each has lanes of 64 bits, or of 32 for any fewer `bits`.
  std::array<Slot, kMostOperands> slots{};
  std::array<uint8_t, kMostOperands> bits{};

  // A branch's instruction, or an index into Program::calls or Program::unsupported.
  uint32_t target = 0;
  // A branch that closes a loop in which threads may be waiting for each other.
  bool polls = false;
  // The loader has added it, so it costs nothing.
  bool isSynthetic = false;
  PlaceId place = 0;

  // Op::Calculate. `steering` has a bit for each operand.
  Spread spread = Spread::Mixes;
  bool isDouble = false;
  bool dividesIntegers = false;
  uint16_t steering = 0;

  // Accesses: one element's bytes, and what is added to the address.
  uint8_t elementBytes = 0;
  bool isSigned = false;
  Signal signal = Signal::None;
  int64_t offset = 0;
  // Of a fence, or of the one that an access with release order implies.
  Scope fence = Scope::None;
  // After it, the block's loads get nothing from its SM's cache that other blocks have overwritten.
  bool acquires = false;
  // It passes an argument or a result, which a real compiler keeps in registers.
  bool isOfParameter = false;
  // In global and in shared memory.
  std::array<AtomicOperation, 2> atomic{};
  bool isCompareAndSwap = false;
  bool resultIsUsed = false;

  // Also says how a barrier reduces: Sync, All, Any or Count.
  Collective collective = Collective::Sync;
  Space space = Space::Nowhere;

  int operands() const { return results + sources; }
  bool isWide(int operand) const { return bits[operand] == 64; }
  // What each lane loads, stores or changes.
  int accessBytes() const {
    return elementBytes * (op == Op::Load ? results : op == Op::Store ? sources - 1 : 1);
  }
};

// A slot that is filled when a function is entered.
struct Preset {
  enum class Kind : uint8_t {
    // clang-format off
    // `value` is the dimension.
    Thread, BlockSize, BlockIndex, GridSize,
    Lane, WarpIndex, LanesBelow, LanesUpTo, LanesFrom, LanesAbove, OwnLane, DynamicSharedBytes,
    IsCooperative,
    // The address at offset `value` of the function's stack frame.
    Local,
    // The address of the caller's variable for the call's argument number `value`.
    Argument,
    // clang-format on
  };
  Slot slot;
  Kind kind;
  uint64_t value = 0;
};

struct Constant {
  Slot slot;
  bool isWide;
  uint64_t value;
};

struct Register {
  Slot slot;
  bool isWide;
};

struct Function {
  // Those that the machine answers itself.
  enum class Builtin { None, Print, FailAssertion, Missing };

  std::string name;
  Builtin builtin = Builtin::None;
  bool isKernel = false;
  uint32_t entry = 0;
  // Its results come first.
  size_t arguments = 0;
  Slot slots = 0;
  // Its stack frame, which starts with the arguments and results of its calls.
  int64_t localBytes = 0, callBytes = 0;
  std::vector<Constant> constants;
  std::vector<Preset> presets;
  // On some path these are read before they are written.
  std::vector<Register> startUnwritten;
  // A register called unwritten_x stands for the source's variable x before its first value.
  // One called unwrittenIn_x stands for a member of the struct x, and is read where x is declared.
  struct NamedVariable {
    std::string name;
    bool isStruct;
  };
  std::map<Slot, NamedVariable> variableNames;
};

struct Call {
  // Or -1, and the instruction's source holds its address.
  int function = -1;
  // Where the results and the arguments lie in the caller's stack frame.
  std::vector<int64_t> arguments;
};

struct Variable {
  std::string name;
  Space space;
  int64_t bytes;
  std::vector<uint8_t> initial;
};

struct Parameter {
  int64_t offset;
  int64_t bytes;
};

struct Program {
  std::vector<Instruction> instructions;
  // The kernel comes first.
  std::vector<Function> functions;
  std::vector<Call> calls;
  std::vector<std::string> unsupported;
  std::vector<Line> places;
  // Variable i is region kFirstVariable + i. Only those that the kernel can reach take room.
  std::vector<Variable> variables;
  std::string dynamicSharedName;

  std::vector<Parameter> parameters;
  int64_t mostThreads = 0;
};

}  // namespace ws::emulator
