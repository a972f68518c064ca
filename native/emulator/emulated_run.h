#pragma once

#include <map>

#include "core/sparse_memory.h"
#include "emulator/emulation.h"
#include "runs/run.h"

namespace ws {

// How much of a launch a pass runs, and how closely it looks. See emulator::Launch.
struct ReplayScope {
  std::optional<std::vector<int64_t>> analysed;
  // Such a pass has buffers of its own, and leaves the problem's alone.
  bool skipsOthers = false;
  double blockLimitMs = 0;
  uint64_t blockLimitSteps = 0;
  bool forgetsWriters = false;
};

// A kernel's PTX on the emulator. Its units are the blocks that the pass under way is to run.
class EmulatedRun : public Run {
 public:
  EmulatedRun(Problem& problem, const RunSpec& spec);

  // Holds from the next begin() on.
  void setScope(ReplayScope scope) { scope_ = std::move(scope); }
  // Both include the set-up kernel, whose costs do not count.
  bool stopped() const;
  emulator::Facts facts() const;

  int64_t units() const override { return emulation().blocks(); }
  void begin() override;
  double work(Range blocks) override;
  void collect() override {}
  std::vector<double> rowTable() override;

  // Both tell of the last pass, and run nothing.
  std::vector<uint64_t> writers(const Window& window, const Pace&) override;
  std::vector<int32_t> writerLines(const Window& window) override;

 private:
  const emulator::Emulation& emulation() const;
  emulator::Launch launchOf(const Geometry& geometry);
  void resetBuffers();
  void setUp();
  std::byte* dataOf(Array& array);
  template <class Entry, class Convert>
  std::vector<Entry> mapWriters(const Window& window, Entry nobody, Convert convert) const;

  Problem& problem_;
  RunSpec spec_;
  std::shared_ptr<const emulator::Program> program_, setUpProgram_;
  ReplayScope scope_;
  std::map<const Array*, SparseMemory> ownBuffers_;
  std::unique_ptr<emulator::Emulation> emulation_;
  std::vector<emulator::Fault> setUpFaults_;
  bool setUpStopped_ = false;
};

}  // namespace ws
