#include "emulator/runtime/program_launch.h"

#include <deque>

#include "emulator/runtime/buffer_journal.h"

namespace ws::runtime {

LaunchOutcome launchOver(const ProgramMemory& memory,
                         std::shared_ptr<const emulator::Program> program,
                         emulator::Launch launch) {
  using emulator::Access;
  using Use = emulator::Buffer::Use;
  std::deque<BufferJournal> journals;
  for (const auto& [address, buffer] : memory.buffers()) {
    WrittenBytes* written = buffer.written.get();
    launch.buffers.push_back(
        {std::to_string(address),
         buffer.data,
         buffer.bytes,
         written ? Use::Output : Use::InputAndOutput,
         {address, buffer.margin, buffer.isConstant, written ? written->words() : nullptr,
          &journals.emplace_back(buffer.data, buffer.bytes, written)}});
  }
  const auto undo = [&] {
    for (BufferJournal& journal : journals) journal.undo();
  };
  launch.resetBuffers = undo;
  const bool isTrial = launch.skipsOthers;

  emulator::Emulation emulation(std::move(program), std::move(launch));
  emulation.runUpTo(emulation.blocks());
  LaunchOutcome outcome{emulation.facts(), emulation.stopped(), {}};
  auto journal = journals.begin();
  for (const auto& [address, buffer] : memory.buffers()) {
    if (journal->narrowest() > 0) {
      outcome.uses.push_back({address, journal->reachOf(Access::Load),
                              journal->reachOf(Access::Store), journal->reachOf(Access::Atomic),
                              journal->narrowest()});
    }
    ++journal;
  }
  if (isTrial) undo();
  return outcome;
}

}  // namespace ws::runtime
