#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checking/problem.h"
#include "core/job.h"
#include "core/params.h"

namespace ws {

enum class Target { Cpu, Gpu, Replay };

// A plain __global__ function, compiled.
struct KernelCode {
  // A cubin or a fatbin for a GPU, or PTX for the emulator.
  std::string image;
  std::string entry;
  int sharedBytes = 0;
  // It draws its own random numbers, so only statistics can check it.
  bool ownStream = false;
  // What its source calls each parameter, or "".
  std::vector<std::string> parameters = {};
  // It came with Warpscope, so it prints nothing, and is worth keeping loaded.
  bool isBuiltIn = false;
  bool takesScratch = false;

  // The image's other kernels, or "". This one runs before each pass, with the same arguments.
  std::string setUpEntry = {};
  // Copies of the kernel that run a part of its grid, and that also note what they do. See
  // electron/common/compiling/ptx/copies.ts.
  std::string slicedEntry = {};
  std::string tracedEntry = {};
  // PTX with the traced copy, where the image lacks it.
  std::string tracedImage = {};
  // The inputs that it has __constant__ arrays for. See constantNameOf().
  std::vector<std::string> constantInputs = {};
};

// A kernel's __constant__ array of this name holds as much of the input as fits in it.
inline std::string constantNameOf(const ArrayLayout& input) { return "constant_" + input.name; }

// A set-up kernel has a thread for each cell of the scratch.
inline Geometry setUpGeometry(const Layout& layout) {
  constexpr int64_t kThreads = 256;
  return {{kThreads, 1}, {ceilDiv(layout.scratchCells, kThreads), 1}};
}

// blockIdx.x has 31 bits. So a plain kernel sees a longer row of blocks as several rows, in which
// each block keeps its number. The last of them is not run to its end.
inline Index2 foldedGrid(Index2 grid) {
  constexpr int64_t kWidest = (int64_t{1} << 31) - 1;
  return grid.x <= kWidest ? grid : Index2{kWidest, ceilDiv(grid.x * grid.y, kWidest)};
}

// Where a run keeps its data. Its counters and working memory lie with its outputs.
struct Placement {
  Place inputs = Place::Host;
  Place outputs = Place::Host;
};

struct RunSpec {
  // Empty for a problem that has no folder in native/tuned.
  std::string experiment;
  // Empty for a plain kernel, which is in `code`.
  std::string variant;
  Target target = Target::Cpu;
  Params params;
  Layout layout;
  Geometry geometry;
  KernelCode code = {};
};

// How a pass is cut up: `slice` units of work at a time, and `repeats` passes to one CPU sample.
struct Pace {
  int64_t slice = 1;
  int64_t repeats = 1;
};

struct KernelFacts {
  int registers = 0;
  int64_t sharedBytes = 0;
  int64_t localBytes = 0;
  int maxThreadsPerBlock = 0;
  // What loading the kernel took, when this process first needed it.
  double loadMs = 0;
};

// One block's life, in nanoseconds of the device-wide timer and in cycles of its own SM.
struct BlockTimes {
  unsigned long long startNs, endNs;
  long long startCycle;
  unsigned sm;
};

struct BlockTrace {
  std::vector<BlockTimes> blocks;
  double timerStepNs = 0;
};

struct Phase {
  std::string name;
  double ms;
};

// One chunk's copy or work, by the device's clock, from the start of its pass.
struct Span {
  std::string name;
  int64_t chunk;
  double startMs;
  double endMs;
};

struct Migration {
  int64_t bytesToDevice = 0;
  int64_t bytesToHost = 0;
  int64_t gpuFaultGroups = 0;
  int64_t cpuFaults = 0;
};

struct Profile {
  std::vector<Phase> phases;
  std::optional<Migration> migration;
  // What allocating the pinned buffers took.
  std::optional<double> pinningMs;
  // The phases again, where a timed pass overlaps them.
  std::vector<Span> overlap;
};

// How the data gets to the GPU and back in a pass from end to end.
enum class Copies { Pageable, Staged, Pinned, Overlapped };

// One variant with one launch shape, on one Problem. Its work is a row of units (blocks, cells or
// samples), so that the engine can run it a slice at a time. Constructing one allocates nothing.
class Run {
 public:
  virtual ~Run() = default;

  virtual int64_t units() const = 0;

  // A checked pass: begin(), work() over all units in order, then collect().
  // Puts the inputs in place, poisons the outputs and the working memory, and paints the red zones.
  virtual void begin() = 0;
  // Runs some units and waits for them. Returns the host's milliseconds.
  virtual double work(Range someUnits) = 0;
  // Brings the output to the host.
  virtual void collect() = 0;
  virtual Placement placement() const { return {}; }
  // See Problem::rowTable.
  virtual std::vector<double> rowTable() { return {}; }

  // Absent where it copies nothing, or nothing but its work.
  virtual std::optional<Copies> copies() const { return std::nullopt; }
  // After begin(), a checked pass with those copies. What reached the host is left as its output.
  virtual void workEndToEnd(const Pace&) { throw unsupported("checked end to end"); }

  // Timed passes, in milliseconds.
  virtual double sampleKernel(const Pace&) { throw unsupported("timed"); }
  virtual double sampleEndToEnd(const Pace&) { throw unsupported("timed end to end"); }
  // What a host timer reads if it stops without waiting for the GPU.
  virtual double sampleUnsynchronised(const Pace&) { throw unsupported("launched"); }

  // Traced passes, which are never timed. writers() holds a packed Writer for each window point.
  virtual std::vector<uint64_t> writers(const Window&, const Pace&) { throw unsupported("traced"); }
  // The source line that wrote each of those points, where the run knows.
  virtual std::vector<int32_t> writerLines(const Window&) { return {}; }
  virtual BlockTrace blockTimes(int64_t /*mostBlocks*/, const Pace&) {
    throw unsupported("traced");
  }
  virtual Profile profile(const Pace&) { throw unsupported("profiled"); }

  virtual std::optional<KernelFacts> kernelFacts() { return std::nullopt; }

 protected:
  template <class Work>
  void forEachSlice(const Pace& pace, Work each) const {
    const int64_t count = units();
    for (int64_t first = 0; first < count; first += pace.slice) {
      job::throwIfCancelled();
      each(Range{first, std::min(first + pace.slice, count)});
    }
  }

 private:
  static Error unsupported(const std::string& what) {
    return {Fault::Internal, "This run cannot be " + what};
  }
};

// Readies a problem's arrays for a checked pass.
void stageArrays(Problem& problem, Placement placement);
// Gives the sums and the updated arrays the cells that a pass starts from.
void restartResults(Problem& problem, Place place, Place from = Place::Host);

// What a pass has done that it should not have.
struct Damage {
  Overrun overrun;
  // The inputs that it changed, counted from 0.
  std::vector<int> changedInputs;
};
Damage inspectArrays(Problem& problem, Placement placement);

}  // namespace ws
