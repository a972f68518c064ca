// Runs a kernel's PTX on the CPU. This is all that the rest of the addon sees of the emulator.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string_view>

#include "emulator/facts.h"

namespace ws::ptx {
struct Module;
}

namespace ws::emulator {

struct Program;

// Throws an Error with Fault::Unavailable if the PTX cannot be read, or has no such kernel.
std::shared_ptr<const Program> loadProgram(std::string_view ptx, const std::string& kernel);

// The addresses of the module's variables that outlast a launch, by their names. Each is a buffer.
using Placements = std::map<std::string, uint64_t>;
// For one of several kernels that work together. They also agree on the addresses of functions.
std::shared_ptr<const Program> loadProgram(const ptx::Module& module, const std::string& kernel,
                                           const Placements& placements);
// What such kernels take for a pointer to this function.
std::optional<uint64_t> addressOfFunction(const ptx::Module& module, const std::string& name);

struct ProgramFacts {
  // Static shared memory, and the stack frame of the kernel itself.
  int64_t sharedBytes = 0;
  int64_t localBytes = 0;
  // From __launch_bounds__, or 0.
  int64_t mostThreads = 0;
  // Whether it reads threadIdx or blockIdx along x, y and z.
  std::array<bool, 3> readsDimension{};
};
ProgramFacts factsOf(const Program& program);

// Hears of a warp's access to a buffer before it is made, in every block, and on any core. A load
// that lies between two that it has heard of, and is as wide as they are, may be left out.
class BufferWatcher {
 public:
  // `offsets` has 32 entries. An idle lane has an active one's.
  virtual void beforeAccess(Access access, const int64_t* offsets, int bytes) = 0;

 protected:
  ~BufferWatcher() = default;
};

// What a buffer of a whole program has, beyond one that lasts for a single launch.
struct Lasting {
  // Where it lies, in place of addressOfBuffer(). An address up to `margin` bytes outside it still
  // counts as its own. Such buffers come in the order of their addresses, and are all or none.
  uint64_t address = 0;
  int64_t margin = 0;
  bool isConstant = false;
  // Of an Output: for each 32-bit word, a bit for each byte that has a value. The launch keeps it
  // up, so a byte to which it stores an unwritten value loses its bit.
  uint8_t* written = nullptr;
  BufferWatcher* watcher = nullptr;
};

struct Buffer {
  enum class Use {
    Input,
    // Starts unwritten. An unwritten value that is stored in it is a fault.
    Output,
    // The same, but it starts with values, as a counter does.
    InputAndOutput,
    // Starts unwritten, and may hold unwritten values.
    Scratch,
  };
  std::string name;
  // The emulator touches only what the kernel does, so this may be mapped lazily.
  std::byte* data;
  int64_t bytes;
  Use use;
  Lasting lasting{};
};

// The pointer to give a kernel for buffer number `index` of its launch.
uint64_t addressOfBuffer(size_t index);

struct Launch {
  Triple grid{1, 1, 1};
  Triple block{1, 1, 1};
  int64_t dynamicSharedBytes = 0;
  // The bytes of each parameter. More than it has are ignored, so a uint64_t serves for an int.
  std::vector<std::vector<std::byte>> arguments;
  std::vector<Buffer> buffers;
  // Blocks count along x, then y, then z. These, in ascending order, also get the costly analyses:
  // races in shared memory, unwritten values and costs. Without a list, all do.
  std::optional<std::vector<int64_t>> analysed;
  // Runs only the analysed blocks.
  bool skipsOthers = false;
  // One block that takes longer ends the launch with a Timeout.
  double blockLimitMs = 10'000;
  // Unless this is 0, it takes the place of that limit. It counts the instructions of a block's
  // warps, so it is met at the same place however slow or busy the machine is.
  uint64_t blockLimitSteps = 0;
  size_t mostPrintedBytes = 16 << 10;
  // Only then may the threads of the whole grid wait for each other, by grid.sync().
  bool isCooperative = false;
  // For a kernel that is known to have no race. No word of global memory then remembers who touched
  // it, which would take several times the room of the data, and no word has a Writer.
  bool forgetsWriters = false;
  // Only a test turns these off, to show that they change nothing.
  bool takesShortcuts = true;
  // Puts every buffer back as it was at the start. Blocks run on all cores until two of them turn
  // out to affect each other. The launch then starts again on one, so that its outcome is certain.
  // It also starts again when a buffer that has so far only been read is written.
  std::function<void()> resetBuffers;
  // What the __constant__ variables of these names start with, as far as it fits.
  std::map<std::string, std::span<const std::byte>> constants{};
};

struct Writer {
  int64_t block;
  // Within the block, counted as blocks are.
  int thread;
  // The line in the kernel itself, which may be a call. 0 if it is not known.
  int line;
};

class Emulation {
 public:
  Emulation(std::shared_ptr<const Program> program, Launch launch);
  ~Emulation();

  // How many blocks are to run.
  int64_t blocks() const;
  // Goes on until the first `count` of them have ended, or a fault has ended the launch. The
  // outcome is the same however the launch is cut up. Throws when the job is cancelled.
  void runUpTo(int64_t count);
  bool stopped() const;

  Facts facts() const;
  // Who last stored to the 32-bit word at this offset of a buffer.
  std::optional<Writer> writerOf(size_t buffer, int64_t offset) const;

 private:
  class Scheduler;
  std::unique_ptr<Scheduler> scheduler_;
};

}  // namespace ws::emulator
