#include "emulator/emulated_run.h"

#include <cstring>

#include "core/stopwatch.h"
#include "core/thread_pool.h"
#include "runs/plain_kernel.h"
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
      program_(emulator::loadProgram(spec.code.image, spec.code.entry)) {}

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

void EmulatedRun::begin() {
  emulation_.reset();
  ownBuffers_.clear();

  emulator::Launch launch{.grid = {spec_.geometry.grid.x, spec_.geometry.grid.y, 1},
                          .block = {spec_.geometry.block.x, spec_.geometry.block.y, 1},
                          .dynamicSharedBytes = spec_.code.sharedBytes,
                          .arguments = {},
                          .buffers = {},
                          .analysed = scope_.analysed,
                          .skipsOthers = scope_.skipsOthers,
                          .blockLimitMs = scope_.blockLimitMs,
                          .blockLimitSteps = scope_.blockLimitSteps,
                          .resetBuffers = [this] { resetBuffers(); }};
  // The arrays come in the order of the arguments, so an array's index is also its buffer's.
  for (const auto& [index, bits] : spec_.layout.arguments) {
    const size_t parameter = launch.arguments.size();
    launch.arguments.push_back(argumentOf(index ? emulator::addressOfBuffer(*index) : bits));
    if (!index) continue;
    const ArrayLayout& array = spec_.layout.arrays[*index];
    const std::vector<std::string>& given = spec_.code.parameters;
    const bool isNamed = parameter < given.size() && !given[parameter].empty();
    launch.buffers.push_back({isNamed ? given[parameter] : array.name,
                              dataOf(problem_.array(*index)), array.bytes(), useOf(array.role)});
    if (array.role == Role::Input)
      launch.constants[constantNameOf(array)] = {launch.buffers.back().data,
                                                 static_cast<size_t>(array.bytes())};
  }
  resetBuffers();
  emulation_ = std::make_unique<emulator::Emulation>(program_, std::move(launch));
}

double EmulatedRun::work(Range blocks) {
  const Stopwatch stopwatch;
  if (!emulation().stopped()) emulation_->runUpTo(blocks.end);
  return stopwatch.ms();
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
