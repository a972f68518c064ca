#include "emulator/emulated_run.h"

#include "checking/matrix_problem.h"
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
  return role == Role::Counters ? Use::InputAndOutput : Use::Scratch;
}

std::vector<std::byte> bytesOf(uint64_t bits) {
  std::vector<std::byte> bytes(sizeof bits);
  std::memcpy(bytes.data(), &bits, sizeof bits);
  return bytes;
}

}  // namespace

EmulatedRun::EmulatedRun(Problem& problem, const RunSpec& spec, KernelArguments arguments)
    : problem_(problem),
      spec_(spec),
      arguments_(std::move(arguments)),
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
                          .resetBuffers = [this] { resetBuffers(); }};
  for (const auto& [array, bytes, name, bits] : arguments_) {
    const size_t parameter = launch.arguments.size();
    const size_t buffer = launch.buffers.size();
    launch.arguments.push_back(bytesOf(array ? emulator::addressOfBuffer(buffer) : bits));
    if (!array) continue;
    if (array->role() == Role::Output) outputBuffer_ = buffer;
    const std::vector<std::string>& given = spec_.code.parameters;
    const bool isNamed = parameter < given.size() && !given[parameter].empty();
    launch.buffers.push_back(
        {isNamed ? given[parameter] : name, dataOf(*array), bytes, useOf(array->role())});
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
  std::vector<Entry> found(static_cast<size_t>(points), nobody);
  parallelChunks({0, points}, kWritersPerTask, [&](Range chunk) {
    for (int64_t point = chunk.begin; point < chunk.end; ++point) {
      const int64_t row = window.row + point / window.width * window.rowStep;
      const int64_t col = window.col + point % window.width * window.colStep;
      const auto writer = emulation().writerOf(outputBuffer_, (row * cols + col) * kCellBytes);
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
