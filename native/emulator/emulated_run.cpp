#include "emulator/emulated_run.h"

#include <cstring>

#include "core/stopwatch.h"
#include "core/thread_pool.h"
#include "runs/writer_log.h"

namespace ws {
namespace {

// A pass over a few blocks finds zeros in a larger input, which would take too long to draw.
constexpr size_t kMostDrawnBytes = size_t{64} << 20;
constexpr int64_t kWritersPerTask = int64_t{1} << 16;

emulator::Buffer::Use useOf(Role role) {
  using Use = emulator::Buffer::Use;
  if (role == Role::Input) return Use::Input;
  if (role == Role::Output) return Use::Output;
  return role == Role::Scratch ? Use::Scratch : Use::InputAndOutput;
}

std::vector<std::byte> argumentOf(uint64_t bits) {
  std::vector<std::byte> bytes(sizeof bits);
  std::memcpy(bytes.data(), &bits, sizeof bits);
  return bytes;
}

}  // namespace

EmulatedRun::EmulatedRun(Problem& problem, const RunSpec& spec)
    : problem_(problem),
      spec_(spec),
      program_(emulator::loadProgram(spec.code.image, spec.code.entry)) {
  if (!spec.code.setUpEntry.empty())
    setUpProgram_ = emulator::loadProgram(spec.code.image, spec.code.setUpEntry);
}

const emulator::Emulation& EmulatedRun::emulation() const {
  if (!emulation_) throw Error(Fault::Internal, "No pass has begun");
  return *emulation_;
}

std::byte* EmulatedRun::dataOf(Array& array) {
  if (!scope_.skipsOthers) return array.at(Place::Host);
  return ownBuffers_.try_emplace(&array, array.bytes()).first->second.data();
}

void EmulatedRun::resetBuffers() {
  if (!scope_.skipsOthers) return stageArrays(problem_, placement());
  for (auto& [array, memory] : ownBuffers_) {
    memory.clear();
    if (array->bytes() <= kMostDrawnBytes) array->generateInto(memory.data());
  }
}

emulator::Launch EmulatedRun::launchOf(const Geometry& geometry) {
  const Index2 grid = foldedGrid(geometry.grid);
  emulator::Launch launch{.grid = {grid.x, grid.y, 1},
                          .block = {geometry.block.x, geometry.block.y, 1},
                          .dynamicSharedBytes = spec_.code.sharedBytes,
                          .arguments = {},
                          .buffers = {},
                          .analysed = scope_.analysed,
                          .skipsOthers = scope_.skipsOthers,
                          .blockLimitMs = scope_.blockLimitMs,
                          .blockLimitSteps = scope_.blockLimitSteps,
                          .forgetsWriters = scope_.forgetsWriters,
                          .resetBuffers = [this] { resetBuffers(), setUp(); }};
  // The arrays come in the order of the arguments, so an array's index is also its buffer's.
  std::vector<KernelArgument> arguments = spec_.layout.arguments;
  if (spec_.code.takesScratch) arguments.push_back({spec_.layout.arrays.size()});
  for (const auto& [index, bits] : arguments) {
    const size_t parameter = launch.arguments.size();
    launch.arguments.push_back(argumentOf(index ? emulator::addressOfBuffer(*index) : bits));
    if (!index) continue;
    Array& array = problem_.array(*index);
    const std::string name =
        array.role() == Role::Scratch ? "scratch" : spec_.layout.arrays[*index].name;
    const std::vector<std::string>& given = spec_.code.parameters;
    const bool isNamed = parameter < given.size() && !given[parameter].empty();
    launch.buffers.push_back({isNamed ? given[parameter] : name, dataOf(array),
                              static_cast<int64_t>(array.bytes()), useOf(array.role())});
    if (array.role() == Role::Input)
      launch.constants[constantNameOf(spec_.layout.arrays[*index])] = {launch.buffers.back().data,
                                                                       array.bytes()};
  }
  return launch;
}

void EmulatedRun::setUp() {
  if (!setUpProgram_) return;
  emulator::Launch launch = launchOf(setUpGeometry(spec_.layout));
  launch.analysed = std::vector<int64_t>{0};
  launch.skipsOthers = false;
  launch.resetBuffers = [this] { resetBuffers(); };
  emulator::Emulation settingUp(setUpProgram_, std::move(launch));
  settingUp.runUpTo(settingUp.blocks());
  setUpFaults_ = settingUp.facts().faults;
  setUpStopped_ = settingUp.stopped();
}

void EmulatedRun::begin() {
  emulation_.reset();
  ownBuffers_.clear();
  emulator::Launch launch = launchOf(spec_.geometry);
  if (setUpProgram_) launch.buffers.back().use = emulator::Buffer::Use::InputAndOutput;
  launch.resetBuffers();
  emulation_ = std::make_unique<emulator::Emulation>(program_, std::move(launch));
}

double EmulatedRun::work(Range blocks) {
  const Stopwatch stopwatch;
  if (!stopped()) emulation_->runUpTo(blocks.end);
  return stopwatch.ms();
}

bool EmulatedRun::stopped() const { return setUpStopped_ || emulation().stopped(); }

emulator::Facts EmulatedRun::facts() const {
  emulator::Facts facts = emulation().facts();
  facts.faults.insert(facts.faults.begin(), setUpFaults_.begin(), setUpFaults_.end());
  return facts;
}

std::vector<double> EmulatedRun::rowTable() {
  if (!spec_.code.isBuiltIn || !spec_.code.takesScratch) return {};
  return problem_.rowTable(Place::Host, emulator::addressOfBuffer(problem_.pictured()));
}

template <class Entry, class Convert>
std::vector<Entry> EmulatedRun::mapWriters(const Window& window, Entry nobody,
                                           Convert convert) const {
  const int64_t points = window.height * window.width;
  const int64_t cols = problem_.outputCols();
  const size_t buffer = problem_.pictured();
  const int64_t cellBytes = bytesOf(problem_.layout.arrays[buffer].type);
  std::vector<Entry> found(static_cast<size_t>(points), nobody);
  parallelChunks({0, points}, kWritersPerTask, [&](Range chunk) {
    for (int64_t point = chunk.begin; point < chunk.end; ++point) {
      const int64_t row = window.row + point / window.width * window.rowStep;
      const int64_t col = window.col + point % window.width * window.colStep;
      const auto writer = emulation().writerOf(buffer, (row * cols + col) * cellBytes);
      if (writer) found[static_cast<size_t>(point)] = convert(*writer);
    }
  });
  return found;
}

std::vector<uint64_t> EmulatedRun::writers(const Window& window, const Pace&) {
  return mapWriters(window, kNoWriter, [](const emulator::Writer& writer) {
    return packWriter(writer.block, static_cast<unsigned>(writer.thread), kNoSm);
  });
}

std::vector<int32_t> EmulatedRun::writerLines(const Window& window) {
  return mapWriters(window, int32_t{0}, [](const emulator::Writer& writer) { return writer.line; });
}

}  // namespace ws
